package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.text.Formats;

/** The phrases about a whole run that all forms of a report share. */
public final class Words {
    /** What report files call the command, since they travel to other machines. */
    public static final String PROGRAM = "poolproof";

    private Words() {}

    /** The run in a sentence or two, such as {@code 2 of 40 checks violated, 1 inconclusive.} */
    static String tally(Run run) {
        List<String> sentences = new ArrayList<>();
        if (!run.checks().isEmpty()) {
            long violated = run.count(Verdict.VIOLATED);
            long open = run.count(Verdict.INCONCLUSIVE);
            sentences.add(Formats.counted(run.checks().size(), "check") + ": "
                    + Formats.number(run.checks().size() - violated - open) + " passed" + more(violated, "violated")
                    + more(open, "inconclusive") + ".");
        }
        if (!run.faults().isEmpty()) {
            sentences.add(Formats.counted(run.faults().size(), "planted fault") + ": "
                    + Formats.number(run.count(MutantResult.Status.CAUGHT)) + " caught"
                    + more(run.count(MutantResult.Status.SURVIVED), "survived")
                    + more(run.count(MutantResult.Status.EQUIVALENT), "equivalent")
                    + more(run.count(MutantResult.Status.INCONCLUSIVE), "inconclusive") + ".");
        }
        if (!run.finished()) {
            sentences.add("The run has not finished.");
        }
        RunPart first = run.parts().get(0);
        if (run.parts().size() == 1 && !first.shard().equals(Shard.WHOLE)) {
            sentences.add("This is shard " + first.shard() + " alone.");
        }
        if (run.parts().stream().anyMatch(part -> !part.only().isEmpty())) {
            sentences.add("Only what --only selects was run.");
        }
        return String.join(" ", sentences);
    }

    private static String more(long count, String what) {
        return count == 0 ? "" : ", " + Formats.number(count) + " " + what;
    }

    /** A cell of the table of planted faults. */
    static String attempt(MutantResult.Attempt attempt) {
        return switch (attempt.status()) {
            case CAUGHT -> "caught in " + Formats.time(attempt.seconds());
            case NOT_RUN -> "-";
            default -> attempt.status().label();
        };
    }
}
