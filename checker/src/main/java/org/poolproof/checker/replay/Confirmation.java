package org.poolproof.checker.replay;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Replayed;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.vm.Reductions;

/**
 * Runs the searches of one check, and has a real JVM follow the counterexample.
 *
 * <p>A search tries all that the contracts allow, and a JVM does only some of it. So where the first counterexample
 * cannot be followed, another way to the same violation is looked for: one that takes no {@link Liberty}, and then one
 * on the JDK's real locks and queues, which serve their waiters in an order that the models leave open.
 */
public final class Confirmation {

    /** The most states of a further search. */
    private static final long MOST_STATES = 500_000;

    /** A story has to fit in one method of a class file. */
    private static final int MOST_ORDERS = 4_000;

    private record Found(SearchResult result, @Nullable Schedule schedule) {}

    private final @Nullable Replayer replayer;
    private final Cast cast;
    private final List<String> command;
    private final List<String> account = new ArrayList<>();
    private @Nullable Replayed outcome;

    Confirmation(@Nullable Replayer replayer, Cast cast, List<String> command) {
        this.replayer = replayer;
        this.cast = cast;
        this.command = command;
    }

    /** The result of the search, with the counterexample that a real JVM confirmed, if it did. */
    public SearchResult search(Exploration exploration, Classes classes, Watch watch) {
        if (replayer == null) {
            return exploration.run(classes, watch);
        }
        Found first = find(recording -> exploration.run(classes, recording), watch);
        try {
            return first.schedule() == null
                    ? first.result()
                    : confirm(replayer, first, first.schedule(), exploration, classes, watch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return first.result();
        }
    }

    /** {@code check}, with what came of the replay. */
    public Check conclude(Check check) {
        return outcome == null ? check : check.replayed(outcome, String.join(" ", account));
    }

    private Found find(Function<Watch, SearchResult> search, Watch watch) {
        List<Schedule> schedules = new ArrayList<>();
        SearchResult result = search.apply(new Watch() {
            @Override
            public void bounded(int preemptions) {
                watch.bounded(preemptions);
            }

            @Override
            public @Nullable String objection(long states, int depth, long bytes) {
                return watch.objection(states, depth, bytes);
            }

            @Override
            public void found(Function<Schedule.Driver, Schedule> schedule) {
                schedules.add(0, schedule.apply(cast.driver()));
            }
        });
        if (result.trace() != null && schedules.isEmpty()) {
            end(Replayed.IMPOSSIBLE, "the fault is in the set-up, before there are any threads to order.");
        }
        return new Found(result, result.trace() == null || schedules.isEmpty() ? null : schedules.get(0));
    }

    private SearchResult confirm(
            Replayer stage, Found first, Schedule schedule, Exploration exploration, Classes classes, Watch watch)
            throws IOException, InterruptedException {
        String unfit = cast.obstacle(first.result());
        if (unfit != null) {
            end(Replayed.IMPOSSIBLE, unfit + ".");
            return first.result();
        }
        Attempts attempts = new Attempts(stage, exploration, classes);
        // A maintainer would rather see a run without a wake-up for no reason.
        boolean postponed = schedule.liberties().contains(Liberty.WAKE_UP);
        if (!postponed && attempts.confirms(first)) {
            return first.result();
        }
        boolean isOnlyByContract = false;
        boolean staleRead = schedule.needs().contains(Schedule.Need.STALE_READ);
        for (Reductions reductions : staleRead ? List.<Reductions>of() : furtherSearches(exploration, schedule)) {
            Exploration again = new Exploration(
                    exploration.subject(),
                    reductions,
                    exploration.questions(),
                    Math.min(exploration.maxStates(), MOST_STATES),
                    exploration.tactics());
            Found other = find(recording -> again.runWithoutLiberties(classes, recording), watch);
            if (other.result().violated().equals(first.result().violated()) && attempts.confirms(other)) {
                account.add(
                        "The trace is not the first that was found, but the shortest that this JVM was able to follow.");
                return first.result().withTrace(other.result().trace());
            }
            if (other.result().trace() == null && other.result().reason() == null) {
                isOnlyByContract = true;
                break;
            }
        }
        if (postponed && attempts.confirms(first)) {
            account.add("The debugger ended a wait for no reason, as its contract allows.");
        } else {
            giveUp(schedule, attempts.failure, isOnlyByContract);
        }
        return first.result();
    }

    private static List<Reductions> furtherSearches(Exploration exploration, Schedule schedule) {
        List<Reductions> searches = new ArrayList<>();
        if (!schedule.liberties().isEmpty()) {
            searches.add(exploration.reductions());
        }
        if (exploration.reductions().models() && (schedule.obstacle() == null || !searches.isEmpty())) {
            searches.add(Reductions.ALL.without(Reductions.Way.MODELS));
        }
        return searches;
    }

    private void giveUp(Schedule schedule, @Nullable Performance failure, boolean isOnlyByContract) {
        String obstacle = obstacleOf(schedule);
        if (obstacle != null || failure == null) {
            end(Replayed.IMPOSSIBLE, obstacle + ".");
        } else if (isOnlyByContract) {
            end(
                    Replayed.IMPOSSIBLE,
                    "it needs " + inWords(schedule.liberties())
                            + ", which the contract allows, and this JVM cannot be made to do.");
        } else if (schedule.needs().contains(Schedule.Need.HASTE)) {
            end(
                    Replayed.IMPOSSIBLE,
                    "it has a short deadline that must not pass, and a debugger cannot stop the clock. When it was tried, "
                            + failure.sentence());
        } else {
            end(Replayed.DIVERGED, failure.sentence() + " The run is in " + failure.log() + ".");
        }
    }

    private static String inWords(Set<Liberty> liberties) {
        return (liberties.isEmpty() ? Set.of(Liberty.CHOICE_OF_WAITER) : liberties)
                .stream().map(Liberty::words).collect(Collectors.joining(" or "));
    }

    private static @Nullable String obstacleOf(Schedule schedule) {
        long orders = Stream.concat(schedule.turns().stream(), schedule.cycle().stream())
                .mapToLong(turn -> 2L + turn.rows().size() + turn.orders().size())
                .sum();
        return orders > MOST_ORDERS ? "its story would have over " + MOST_ORDERS + " lines" : schedule.obstacle();
    }

    private void end(Replayed how, String sentence) {
        outcome = how;
        account.clear();
        account.add("Replay " + how.label() + ": " + sentence);
    }

    /** The real runs for one violation. */
    private final class Attempts {
        private final Replayer stage;
        private final Exploration exploration;
        private final Classes classes;

        /** The first run that did not show the fault. */
        @Nullable
        Performance failure;

        Attempts(Replayer stage, Exploration exploration, Classes classes) {
            this.stage = stage;
            this.exploration = exploration;
            this.classes = classes;
        }

        boolean confirms(Found found) throws IOException, InterruptedException {
            Schedule schedule = found.schedule();
            if (schedule == null || obstacleOf(schedule) != null) {
                return false;
            }
            Replayer.Outcome run =
                    stage.perform(cast, schedule, found.result(), exploration.subject(), classes, command);
            if (!run.performance().shown()) {
                failure = failure == null ? run.performance() : failure;
                return false;
            }
            end(Replayed.CONFIRMED, "on a real JVM, " + run.performance().sentence());
            if (run.whereabouts() != null) {
                account.add(run.whereabouts());
            }
            return true;
        }
    }
}
