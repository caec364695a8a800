package org.poolproof.checker.replay;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.run.MethodName;
import org.poolproof.explorer.driver.StressActors;
import org.poolproof.explorer.schedule.Schedule;

/** An ordinary program, or one sample of a jcstress test. */
public final class ProgramCast extends Cast {

    /** Where the exception of a summary was made, which comes before any cause. */
    private static final Pattern MADE_AT =
            Pattern.compile(" \\(at ([^()]+:[1-9]\\d*)\\)(, caused by | is not caught in )");

    private static final Pattern OUTCOME = Pattern.compile("the outcome (.*) can be reached(\\.|: .*)", Pattern.DOTALL);

    private final Function<String, Template> template;

    private ProgramCast(Function<String, Template> template) {
        this.template = template;
    }

    public static Cast of(MethodName program) {
        return new ProgramCast(judge -> Template.named("Program")
                .with("judge", judge)
                .withText(Map.of("class", program.className(), "method", program.method())));
    }

    public static Cast of(StressActors test) {
        return new ProgramCast(judge -> Template.named("Actors")
                .with("judge", judge)
                .with("actors", Template.literals(test.actors()))
                .with("last", test.last() == null ? "null" : Template.literal(test.last()))
                .with("result", test.result() == null ? "null" : "Stage.load(" + Template.literal(test.result()) + ")")
                .withText(Map.of("test", test.test(), "state", test.state())));
    }

    @Override
    @Nullable
    String obstacle(Violation found) {
        return found.violated().contains(GeneralProperty.NO_DATA_RACE.label())
                ? "a data race as such is nothing that a run shows"
                : null;
    }

    @Override
    String scenario(Violation found) {
        boolean threadForEach = found.needs(Schedule.Need.THREAD_FOR_EACH_TASK);
        return template.apply(judge(found.schedule(), found.trace().summary()))
                .with(
                        "prepare",
                        threadForEach
                                ? "\n"
                                        + Template.named("ThreadForEach")
                                                .text()
                                                .indent(4)
                                                .stripTrailing()
                                : "")
                .text();
    }

    private static String judge(Schedule schedule, String summary) {
        if (schedule.thrown() != null) {
            Matcher line = MADE_AT.matcher(summary);
            boolean isItsOwn =
                    line.find() && !summary.substring(0, line.start()).contains(", caused by ");
            return "Stage.diesOf(" + Template.literal(schedule.thrown()) + ", "
                    + Template.literal(isItsOwn ? line.group(1) : "") + ")";
        }
        Matcher outcome = OUTCOME.matcher(summary);
        String lasting = schedule.loops() ? "Stage.loops()" : "Stage.hangs()";
        if (!outcome.matches()) {
            return lasting;
        }
        String ends = "endsWith(" + Template.literal(outcome.group(1)) + ")";
        return schedule.needs().contains(Schedule.Need.REST) ? lasting + " + \"; \" + " + ends : ends;
    }

    @Override
    boolean releasesTheThreads(Violation found) {
        return found.lasts()
                && (!found.schedule().loops() || !found.schedule().cycle().isEmpty());
    }
}
