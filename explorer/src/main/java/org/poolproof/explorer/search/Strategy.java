package org.poolproof.explorer.search;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Reductions.Way;
import org.poolproof.explorer.vm.SharedField;

/**
 * Chooses among the searches under one set of assumptions. They share their rules, so a second one seldom needs the
 * interpreter. A {@code Restart} passes through it.
 */
final class Strategy {
    /** How far the plain search goes for a shorter counterexample than the one in hand. */
    private static final long STATES_FOR_THE_SHORTEST = 4_000_000;

    private final Machine machine;
    private final Exploration exploration;
    private final SearchLimits limits;
    private final Space origin;
    private final Shard shard;
    private @Nullable BoundedSearch bounded;
    private Set<String> races = Set.of();

    Strategy(Machine machine, Exploration exploration, Watch watch, Shard shard) {
        this.machine = machine;
        this.exploration = exploration;
        limits = new SearchLimits(machine, watch);
        origin = new Space(machine);
        this.shard = shard;
    }

    /** It is made only after the scout's walks, which replace the rules and the distances that it shares. */
    private BoundedSearch bounded() {
        if (bounded == null) {
            bounded = new BoundedSearch(origin.afresh(), exploration.tactics(), shard);
        }
        return bounded;
    }

    /** The data races of a search that has passed. */
    Set<String> races() {
        return races;
    }

    /** Whether it has left some runs to other shards, which must then be searching under the same assumptions. */
    boolean isSplit() {
        return bounded != null && bounded.isSplit();
    }

    long states() {
        return limits.states();
    }

    SearchResult run(Scout scout) {
        try {
            scout.walk(origin, () -> limits.check(origin, 1, 0, 0));
        } catch (LimitReached limit) {
            return bounded().result(limit.withProgress(0, 1));
        }
        origin.forgetDistances();
        if (exploration.questions() != null) {
            return inquire(exploration.questions());
        }
        Integer bound = exploration.tactics().preemptions();
        try {
            return bound == null ? exhaustively() : upTo(bound);
        } catch (Suspicion suspicion) {
            return explain(suspicion.corridor);
        }
    }

    private SearchResult upTo(int bound) {
        LimitReached limit = bounded().runTo(bound, exploration.maxStates(), limits);
        String why = limit == null ? "it was bounded by --preemptions" : limit.text();
        return bounded().result(bounded().withClaim(why));
    }

    /** Null if the plain search has to decide. */
    private @Nullable SearchResult screen() {
        // The clock's rounding depends on the order of the steps.
        boolean reduces =
                machine.reductions().has(Way.DEFERRED_READS) && machine.clock().root() < 0;
        return reduces ? reduced() : null;
    }

    /**
     * The reduced search has a path for each run, through the same heaps and to the same rest, and it gives up on a cycle.
     * So it can show that a question has no counterexample or witness. A trace takes the plain search.
     */
    private SearchResult inquire(Questions questions) {
        SearchResult screened = null;
        Corridor suspect = null;
        try {
            screened = screen();
        } catch (Suspicion suspicion) {
            suspect = suspicion.corridor;
        }
        bounded().stop();
        if (screened != null) {
            Answers known = Objects.requireNonNull(screened.answers());
            List<? extends Question> found = questions.asked().stream()
                    .filter(question -> !known.results().containsKey(question))
                    .toList();
            return found.isEmpty() ? screened : traced(screened, found);
        }
        Search search = plain(exploration.maxStates(), null);
        SearchResult result = search.answer(questions, false);
        races = search.judge.races;
        SearchResult nearby = suspect != null && result.reason() != null
                ? plain(Long.MAX_VALUE, suspect).run()
                : result;
        return nearby.trace() != null ? nearby.with(result.answers()) : result;
    }

    private SearchResult traced(SearchResult screened, List<? extends Question> found) {
        SearchResult traced = plain(exploration.maxStates(), null).answer(new Questions(found, false), true);
        if (Objects.requireNonNull(traced.answers()).results().values().stream()
                .anyMatch(each -> each.trace() == null && each.reason() == null)) {
            throw new IllegalStateException("the plain search does not meet a view that the reduced one has met");
        }
        return (traced.trace() != null ? traced : screened).with(Answers.join(screened.answers(), traced.answers()));
    }

    private SearchResult exhaustively() {
        if (machine.subject().isProgram()) {
            new LongWalks(origin).take();
        }
        SearchResult result = screen();
        boolean outgrown = result != null;
        if (result == null) {
            Search search = plain(exploration.maxStates(), null);
            result = search.run();
            races = search.judge.races;
            outgrown = search.isOutgrown();
        }
        String reason = result.reason();
        if (reason == null || !outgrown) {
            return result;
        }
        bounded().runTo(Integer.MAX_VALUE, exploration.maxStates(), limits);
        return result.because(bounded().withClaim(reason));
    }

    /** Null if the plain search has to decide. */
    private @Nullable SearchResult reduced() {
        boolean forgetsRetries = machine.reductions().has(Way.FORGOTTEN_RETRIES);
        Guesses guesses = new Guesses(origin, limits);
        long trial = machine.reductions().has(Way.DEAD_FIELDS)
                ? exploration.tactics().large()
                : Long.MAX_VALUE;
        while (true) {
            Space space = origin.afresh();
            space.erase(guesses.deadFields());
            ReducedSearch search = new ReducedSearch(space, exploration, limits, bounded(), trial, forgetsRetries);
            races = search.judge.races;
            try {
                return search.run();
            } catch (SharedField.WasErased wrong) {
                guesses.correct(wrong.field, space.size());
            } catch (ReducedSearch.GaveUp gaveUp) {
                switch (gaveUp.cause) {
                    case RETRIES -> forgetsRetries = false;
                    case LARGE -> {
                        trial = Long.MAX_VALUE;
                        guesses.make(space.size());
                    }
                    case UNFIT -> {
                        return null;
                    }
                }
            }
        }
    }

    private Search plain(long maxStates, @Nullable Corridor corridor) {
        return new Search(origin.afresh(), exploration.tactics(), limits, bounded(), maxStates, corridor);
    }

    /** A shortest counterexample if the plain search gets that far, and otherwise the shortest in the corridor. */
    private SearchResult explain(Corridor corridor) {
        bounded().stop();
        SearchResult known = plain(Long.MAX_VALUE, corridor).run();
        long most = exploration.tactics().preemptions() != null
                ? 0
                : corridor.isLong ? exploration.tactics().large() : STATES_FOR_THE_SHORTEST;
        SearchResult shortest = null;
        if (known.trace() == null || most > 0) {
            shortest = plain(Math.min(exploration.maxStates(), known.trace() == null ? Long.MAX_VALUE : most), null)
                    .run();
        }
        if (shortest != null && (shortest.trace() != null || known.trace() == null)) {
            if (shortest.trace() == null && shortest.reason() == null) {
                throw new IllegalStateException("the plain search passes where another has met a fault");
            }
            return shortest;
        }
        return known.noting("A shorter counterexample may exist: the states before it were not all searched.");
    }
}
