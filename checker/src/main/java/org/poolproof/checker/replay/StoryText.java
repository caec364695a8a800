package org.poolproof.checker.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.poolproof.checker.explore.driver.PoolProgram;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.schedule.Schedule.Order;
import org.poolproof.explorer.schedule.Schedule.Turn;

/** Writes a schedule as the body of a reproducer's method {@code story}. */
final class StoryText {

    /** The compiler recurses along a chain of calls. */
    private static final int LONGEST_CHAIN = 50;

    private final List<String> lines = new ArrayList<>();
    private final boolean checksWord;

    /** Whether the scenario is the explorer's own, which has to be told what the explorer would tell it. */
    private final boolean isLive;

    private StoryText(boolean checksWord, boolean isLive) {
        this.isLive = isLive;
        this.checksWord = checksWord;
    }

    static String of(Cast cast, Violation found) {
        Schedule schedule = found.schedule();
        List<String> words = cast.words(found);
        StoryText text = new StoryText(!words.isEmpty(), cast.driver() == Schedule.Driver.SAME);
        text.lines.add("story.beginsWith(" + Template.literal(schedule.first()) + ");");
        Map<String, List<String>> children = new LinkedHashMap<>();
        schedule.parents()
                .forEach((child, parent) -> children.computeIfAbsent(parent, same -> new ArrayList<>(List.of(parent)))
                        .add(child));
        children.values().forEach(names -> text.lines.add("story.starts(" + Template.literals(names) + ");"));
        if (text.checksWord) {
            text.lines.add("story.wordIsIn(" + Template.literals(words) + ");");
        }
        schedule.turns().forEach(text::add);
        if (!schedule.cycle().isEmpty()) {
            text.lines.add("\nstory.repeats();");
            schedule.cycle().forEach(text::add);
        }
        if (cast.releasesTheThreads(found)) {
            text.lines.add("\nstory.releasesTheOthers();");
        }
        return String.join("\n", text.lines);
    }

    private void add(Turn turn) {
        List<String> calls = new ArrayList<>();
        turn.rows().stream()
                .filter(row -> !row.step().matches("runs on|goes on in [^,]*"))
                .forEach(row -> calls.add("says(" + Template.literal(sentence(row)) + ")"));
        turn.orders().forEach(order -> calls.add(call(order)));
        if (isLive && !turn.orders().isEmpty()) {
            calls.add("tells(\"stopped\", 0)");
        }
        Integer word = turn.rows().isEmpty()
                ? null
                : turn.rows().get(turn.rows().size() - 1).word();
        if (checksWord && word != null) {
            calls.add("leavesTheWordAt(0x" + Integer.toHexString(word) + ")");
        }
        for (int from = 0; from < calls.size(); from += LONGEST_CHAIN) {
            List<String> chain = calls.subList(from, Math.min(calls.size(), from + LONGEST_CHAIN));
            lines.add("\nstory.turn(" + Template.literal(turn.thread()) + ")\n        ."
                    + String.join("\n        .", chain) + ";");
        }
    }

    private String sentence(Trace.Step row) {
        boolean isInADriver =
                !isLive && PoolProgram.class.getResource(row.where().replaceFirst("\\.java:\\d+$", ".class")) != null;
        return row.step()
                + (row.where().isEmpty() || isInADriver ? "" : " (" + row.where() + ")")
                + (row.state() == null
                        ? ""
                        : "; " + row.state() + ", count " + row.workers() + ", queue " + row.queue());
    }

    private String call(Order order) {
        return switch (order.verb()) {
            case RUN_TO ->
                "runsTo(" + Template.literal(order.text()) + (order.number() == 1 ? "" : ", " + order.number()) + ")";
            case RUN_UNTIL_IT_WAITS -> "runsUntilItWaits()";
            case RUN_OUT_OF_ITS_CALL -> "runsOutOfItsCall()";
            case RUN_TO_ITS_END -> "runsToItsEnd()";
            case RETURN ->
                !order.text().isEmpty()
                        ? "returns(" + order.text() + ")"
                        : "returns(" + order.number() + (order.number() == (int) order.number() ? ")" : "L)");
            case RUN_OUT_OF_MEMORY ->
                "runsOutOfMemory(" + Template.literal(isLive ? order.text() : OutOfMemoryError.class.getName()) + ")";
            case WAKE -> "wakes()";
            case SHORTEN_WAIT -> "shortensItsWait()";
            case LENGTHEN_WAIT -> "lengthensItsWait()";
            case LET_TIME_PASS -> "letsTimePass(" + order.number() + ")";
            case EXPIRE -> "sitsOutAWait()";
            case TELL_OF_TIME_OUT -> "tells(\"timedOut\", " + order.number() + "L)";
            case NOTE_EXCEPTION -> "diesOfAnException()";
        };
    }
}
