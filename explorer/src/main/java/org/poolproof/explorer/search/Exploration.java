package org.poolproof.explorer.search;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.natives.Natives;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Lessons;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Restart;
import org.poolproof.explorer.vm.Subject;

/** One subject to explore, and how. */
public record Exploration(
        Subject subject, Reductions reductions, @Nullable Questions questions, long maxStates, Tactics tactics) {
    /** The most threads that may be alive at once. */
    public static final int MAX_THREADS = 24;

    private static final long SMALL = 100_000;
    private static final long ON_THE_COMMON_POOL = 4_000;

    public Exploration(Subject subject, Reductions reductions, @Nullable Questions questions, long maxStates) {
        this(subject, reductions, questions, maxStates, Tactics.DEFAULT);
    }

    private Exploration upTo(long states) {
        return new Exploration(subject, reductions, questions, Math.min(maxStates, states), tactics);
    }

    /**
     * A second, small search looks for a counterexample where the first could not: with real values for a number that left
     * the verdict open, or on the real common pool.
     */
    public SearchResult run(Classes classes, Watch watch) {
        Lessons first = new Lessons();
        SearchResult result = run(classes, watch, first);
        String reason = String.valueOf(result.reason());
        Lessons second;
        if (reason.contains(Unknown.Outside.RANDOM.what()) || reason.contains(Unknown.Outside.ROUNDS.what())) {
            second = new Lessons();
            second.triesSamples = true;
        } else if (first.modelledCommonPool && result.trace() == null && result.reason() == null) {
            second = Lessons.withCommonPool();
        } else {
            return result;
        }
        SearchResult found =
                upTo(second.triesSamples ? SMALL : ON_THE_COMMON_POOL).run(classes, watch, second);
        return found.trace() != null ? found.with(Answers.join(result.answers(), found.answers())) : result;
    }

    /** Searches under sequential consistency; and if that is right but has data races, searches what those allow. */
    private SearchResult run(Classes classes, Watch watch, Lessons lessons) {
        SearchResult first = search(classes, watch, lessons);
        if (lessons.races.isEmpty()) {
            return first;
        }
        boolean mayFallBack = subject.memory() == Subject.Memory.JAVA_IF_SMALL;
        SearchResult weak = (mayFallBack ? upTo(SMALL) : this).search(classes, watch, lessons);
        if (weak.reason() == null || !mayFallBack) {
            return weak;
        }
        for (String race : lessons.races) {
            first = first.noting("A data race, whose effects were too many to search: " + race + ".");
        }
        return first.with(Answers.join(first.answers(), weak.answers()));
    }

    /** Looks for a counterexample that a real JVM can be made to follow. To find none is no pass. */
    public SearchResult runWithoutLiberties(Classes classes, Watch watch) {
        Lessons lessons = new Lessons();
        lessons.withoutLiberties = true;
        return search(classes, watch, lessons);
    }

    /** Starts again each time an assumption falls, until one search ends with all of its own intact. */
    private SearchResult search(Classes classes, Watch watch, Lessons lessons) {
        Scout scout = new Scout();
        Machine machine = null;
        Shard shard = tactics.shard();
        while (true) {
            Strategy search = null;
            try {
                if (machine == null) {
                    Machine fresh = new Machine(classes, Natives::find, subject, reductions, lessons);
                    scout = new Scout();
                    fresh.setUp();
                    machine = fresh;
                }
                search = new Strategy(machine, this, watch, shard);
                SearchResult searched = search.run(scout);
                if (searched.trace() == null && searched.reason() == null) {
                    lessons.races.addAll(search.races());
                }
                return searched;
            } catch (Restart restart) {
                // The other shards may never learn this, and would then divide the runs differently.
                shard = search != null && search.isSplit() ? Shard.WHOLE : shard;
                restart.learn();
                scout.resume();
                machine = restart.scope() == Restart.Scope.MACHINE ? null : machine;
            } catch (Failure failure) {
                Trace trace = Search.trace(failure, List.of());
                return new SearchResult(1, 0, 0, Set.of(), List.of(), failure.invariants(), trace, null, null);
            } catch (Unsupported unsupported) {
                return SearchResult.stopped(0, unsupported.reason());
            } catch (LimitReached limit) {
                return SearchResult.stopped(0, limit.text());
            } catch (OutOfMemoryError e) {
                // The watch should have stopped it, but the heap is shared with whatever else this JVM does.
                long states = search == null ? 0 : search.states();
                search = null;
                return SearchResult.stopped(states, "it ran out of memory after " + states + " states");
            }
        }
    }
}
