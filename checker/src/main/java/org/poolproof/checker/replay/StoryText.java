package org.poolproof.checker.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.schedule.Schedule.Order;
import org.poolproof.explorer.schedule.Schedule.Turn;

/** Writes a schedule as the body of a reproducer's method {@code story}. */
final class StoryText {

    private final List<String> lines = new ArrayList<>();
    private final boolean checksWord;

    private StoryText(boolean checksWord) {
        this.checksWord = checksWord;
    }

    /** {@code words} are as {@link Cast#words} gives them. */
    static String of(Schedule schedule, List<String> words, boolean releases) {
        StoryText text = new StoryText(!words.isEmpty());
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
        if (releases) {
            text.lines.add("\nstory.releasesTheOthers();");
        }
        return String.join("\n", text.lines);
    }

    private void add(Turn turn) {
        List<String> calls = new ArrayList<>();
        turn.rows().forEach(row -> calls.add("says(" + Template.literal(sentence(row)) + ")"));
        turn.orders().forEach(order -> calls.add(call(order)));
        Integer word = turn.rows().isEmpty()
                ? null
                : turn.rows().get(turn.rows().size() - 1).word();
        if (checksWord && word != null) {
            calls.add("leavesTheWordAt(0x" + Integer.toHexString(word) + ")");
        }
        if (!calls.isEmpty()) {
            lines.add("\nstory.turn(" + Template.literal(turn.thread()) + ")\n        ."
                    + String.join("\n        .", calls) + ";");
        }
    }

    private static String sentence(Trace.Step row) {
        return row.step()
                + (row.where().isEmpty() ? "" : " (" + row.where() + ")")
                + (row.state() == null
                        ? ""
                        : "; " + row.state() + ", count " + row.workers() + ", queue " + row.queue());
    }

    private static String call(Order order) {
        return switch (order.verb()) {
            case RUN_TO ->
                "runsTo(" + Template.literal(order.place()) + (order.number() == 1 ? "" : ", " + order.number()) + ")";
            case RUN_UNTIL_IT_WAITS -> "runsUntilItWaits()";
            case RUN_TO_ITS_END -> "runsToItsEnd()";
            case RETURN -> "returns(" + order.number() + (order.number() == (int) order.number() ? ")" : "L)");
            case RUN_OUT_OF_MEMORY -> "runsOutOfMemory()";
            case WAKE -> "wakes()";
            case SHORTEN_WAIT -> "shortensItsWait()";
            case LENGTHEN_WAIT -> "lengthensItsWait()";
            case LET_TIME_PASS -> "letsTimePass(" + order.number() + ")";
            case EXPIRE -> "sitsOutAWait()";
            case NOTE_EXCEPTION -> "diesOfAnException()";
        };
    }
}
