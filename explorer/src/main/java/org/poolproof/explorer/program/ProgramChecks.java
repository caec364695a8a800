package org.poolproof.explorer.program;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Layer;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.driver.ActorsProgram;
import org.poolproof.explorer.driver.Entry;
import org.poolproof.explorer.driver.MethodProgram;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Subject;

/** Turns searches of ordinary programs into checks. */
public final class ProgramChecks {
    private static final String OWN_FAILURE = "the explorer itself failed, with ";

    private final World world;
    private final long maxStates;
    private final Function<Exploration, SearchResult> search;

    public ProgramChecks(Classes classes, World world, long maxStates, Watch watch) {
        this(world, maxStates, exploration -> exploration.run(classes, watch));
    }

    /** {@code search} runs each exploration. */
    public ProgramChecks(World world, long maxStates, Function<Exploration, SearchResult> search) {
        this.world = world;
        this.maxStates = maxStates;
        this.search = search;
    }

    /** {@code repeat} is the command that runs the check again. */
    public Check of(String name, Entry entry, List<String> repeat) {
        long start = System.nanoTime();
        SearchResult searched = explore(MethodProgram.class, entry);
        List<Check.Outcome> outcomes = searched.outcomes().stream()
                .map(id -> new Check.Outcome(id, true, 0, "", "reachable"))
                .toList();
        return conclude(Check.of(Layer.EXPLORE, name, properties(), repeat).outcomes(outcomes), searched, start);
    }

    /** The first search finds every outcome. If one is not allowed, a second finds a shortest way to it. */
    public Check of(StressTest test, List<String> repeat) {
        long start = System.nanoTime();
        SearchResult searched = explore(ActorsProgram.class, test.actors());
        List<Check.Outcome> outcomes =
                searched.outcomes().stream().map(test::grade).toList();
        List<String> refuted = outcomes.stream()
                .filter(outcome -> !outcome.allowed())
                .map(Check.Outcome::id)
                .toList();
        if (!refuted.isEmpty() && searched.trace() == null) {
            searched = explore(ActorsProgram.class, test.actors().refuting(refuted));
        }
        List<String> properties = Stream.concat(
                        properties().stream(), Stream.of(GeneralProperty.ALLOWED_OUTCOMES.label()))
                .toList();
        Check.Draft draft =
                Check.of(Layer.EXPLORE, test.name(), properties, repeat).outcomes(outcomes);
        Check check = conclude(draft, searched, start);
        return check.verdict().passed() && (outcomes.isEmpty() || !refuted.isEmpty())
                ? draft.inconclusive("no run was shown to end in an allowed outcome alone")
                : check;
    }

    private List<String> properties() {
        return Stream.concat(
                        Stream.of(GeneralProperty.NO_EXCEPTION, GeneralProperty.NO_DEADLOCK, GeneralProperty.ENDS),
                        world.memory() == Subject.Memory.RACE_FREE
                                ? Stream.of(GeneralProperty.NO_DATA_RACE)
                                : Stream.empty())
                .map(GeneralProperty::label)
                .toList();
    }

    private SearchResult explore(Class<?> driver, Object given) {
        Exploration exploration =
                new Exploration(world.program(driver, given), world.reductions(), null, maxStates, world.tactics());
        try {
            return search.apply(exploration);
        } catch (IndexOutOfBoundsException | ClassCastException | NullPointerException | IllegalStateException bug) {
            // The other programs of the run still get their verdicts.
            StackTraceElement[] stack = bug.getStackTrace();
            return SearchResult.stopped(0, OWN_FAILURE + bug + (stack.length == 0 ? "" : " at " + stack[0]));
        }
    }

    private static Check conclude(Check.Draft draft, SearchResult searched, long start) {
        draft.measured((System.nanoTime() - start) / 1e9, searched.states());
        if (searched.trace() != null) {
            return draft.notes(searched.notes().stream()
                            .filter(note -> note.matches("(Memory model|A data race|A shorter).*"))
                            .toList())
                    .violated(searched.violated(), searched.trace());
        }
        draft.notes(searched.notes());
        return searched.reason() != null
                ? draft.inconclusive(searched.reason() + ". " + advice(searched.reason()))
                : draft.passed();
    }

    private static String advice(String reason) {
        if (reason.startsWith(OWN_FAILURE)) {
            return "That is no fault of the program, so please report it";
        }
        if (reason.contains("not on the class path")) {
            return "Add its jar to the class path";
        }
        if (reason.contains("--preemptions")) {
            return "Only a search without that bound can pass";
        }
        if (reason.contains("computed from the clock")) {
            return "Give the code a clock of your own, and move that with Explore.choose";
        }
        if (reason.contains("a decision that depends on")) {
            return "Give that value a seed, or choose among a few with Explore.choose";
        }
        return reason.startsWith("it cannot follow")
                ? "Leave that out of the program, or put a stub in its place"
                : "Try fewer threads or rounds, and put a bound on what grows";
    }
}
