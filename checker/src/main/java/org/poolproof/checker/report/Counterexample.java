package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.text.CheckText;

/**
 * A violation as the page draws it: a lane for each thread, and beside each step the pool after it, if there is one.
 *
 * @param unfolded whether it is shown at first; a matrix can refute one invariant dozens of times
 */
record Counterexample(
        int number,
        boolean unfolded,
        Page.CheckRow row,
        String headline,
        List<Lane> lanes,
        List<Row> rows,
        boolean showsPool,
        String text) {
    private static final int UNFOLDED = 3;
    private static final int COLOURS = 6;

    record Lane(String thread, int colour) {}

    /** A lane at one step. Only the lane of the thread that takes the step is {@code active}. */
    record Slot(boolean active, int colour) {}

    record Value(String shown, boolean changed) {}

    record Row(int index, String step, String method, String where, List<Slot> slots, List<Value> values) {}

    static Counterexample of(int number, Check check) {
        Trace trace = check.trace();
        List<Trace.Step> steps = trace == null ? List.of() : trace.steps();
        List<String> threads = steps.stream().map(Trace.Step::thread).distinct().toList();
        List<Lane> lanes = threads.stream()
                .map(thread -> new Lane(thread, threads.indexOf(thread) % COLOURS))
                .toList();
        boolean showsPool = trace != null && trace.showsPool();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Trace.Step step = steps.get(i);
            List<Slot> slots = lanes.stream()
                    .map(lane -> new Slot(lane.thread().equals(step.thread()), lane.colour()))
                    .toList();
            rows.add(new Row(
                    i + 1,
                    step.step(),
                    Objects.toString(step.method(), ""),
                    step.where(),
                    slots,
                    showsPool ? values(steps.get(Math.max(i - 1, 0)), step) : List.of()));
        }
        return new Counterexample(
                number,
                number <= UNFOLDED,
                Page.checkRow(check),
                CheckText.headline(check),
                lanes,
                rows,
                showsPool,
                trace == null || trace.text() == null ? "" : trace.text());
    }

    private static List<Value> values(Trace.Step before, Trace.Step after) {
        List<String> was = columns(before);
        List<String> is = columns(after);
        List<Value> values = new ArrayList<>();
        for (int column = 0; column < is.size(); column++) {
            values.add(new Value(is.get(column), !is.get(column).equals(was.get(column))));
        }
        return values;
    }

    private static List<String> columns(Trace.Step step) {
        return List.of(
                step.word() == null ? "-" : String.format(Locale.ROOT, "0x%08X", step.word()),
                Objects.toString(step.state(), "-"),
                Objects.toString(step.workers(), "-"),
                step.queue().toString());
    }
}
