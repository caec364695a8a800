package org.poolproof.checker.replay;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Replayed;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.vm.Reductions;

/**
 * Runs the searches of one program or scenario, and has a real JVM follow their counterexamples.
 *
 * <p>A search tries all that the contracts allow, and a JVM does only some of it. So where the first counterexample
 * cannot be followed, another way to the same violation is looked for: one that takes no {@link Liberty}, and then one
 * on the JDK's real locks and queues, which serve their waiters in an order that the models leave open.
 */
public final class Confirmation {

    /** The most states of a further search. */
    private static final long MOST_STATES = 500_000;

    /** A story has to fit in one method of a class file. */
    private static final int MOST_LINES = 4_000;

    private static final String ONLY_BY_CONTRACT = ", which the contract allows, and this JVM cannot be made to do.";

    private final @Nullable Replayer replayer;
    private final Cast cast;
    private final Classes classes;
    private final Watch watch;
    private final List<Violation> found = new ArrayList<>();
    private @Nullable Exploration latest;

    Confirmation(@Nullable Replayer replayer, Cast cast, Classes classes, Watch watch) {
        this.replayer = replayer;
        this.cast = cast;
        this.classes = classes;
        this.watch = watch;
    }

    public SearchResult search(Exploration exploration) {
        latest = exploration;
        return exploration.run(classes, replayer == null ? watch : recording(found));
    }

    /** {@code check}, which comes of the latest search, with what a real JVM makes of any counterexample. */
    public Check conclude(Check check) {
        if (replayer == null || check.verdict() != Verdict.VIOLATED) {
            return check;
        }
        Violation violation = found.stream()
                .filter(each ->
                        each.trace().equals(check.trace()) && each.violated().equals(check.violated()))
                .findFirst()
                .orElse(null);
        String unfit = violation == null ? "it has no steps for a thread to take" : cast.obstacle(violation);
        if (violation == null || unfit != null) {
            return impossible(check, unfit + ".");
        }
        try {
            return new Attempts(replayer, Objects.requireNonNull(latest), check).confirm(violation);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return check;
        }
    }

    private Watch recording(List<Violation> violations) {
        return new Watch() {
            @Override
            public void bounded(int preemptions) {
                watch.bounded(preemptions);
            }

            @Override
            public @Nullable String objection(long states, int depth, long bytes) {
                return watch.objection(states, depth, bytes);
            }

            @Override
            public void found(List<String> violated, Trace trace, Function<Schedule.Driver, Schedule> schedule) {
                violations.add(new Violation(violated, trace, schedule.apply(cast.driver())));
            }
        };
    }

    private static Check impossible(Check check, String why) {
        return check.replayed(Replayed.IMPOSSIBLE, why, check.trace());
    }

    private static @Nullable String obstacleOf(Schedule schedule) {
        long lines = Stream.concat(schedule.turns().stream(), schedule.cycle().stream())
                .mapToLong(turn -> 2L + turn.rows().size() + turn.orders().size())
                .sum();
        return lines > MOST_LINES ? "its story would have over " + MOST_LINES + " lines" : schedule.obstacle();
    }

    /** The real runs for one check. */
    private final class Attempts {
        private final Replayer stage;
        private final Exploration exploration;
        private final Check check;

        /** The first run that did not show the fault. */
        private @Nullable Performance failure;

        Attempts(Replayer stage, Exploration exploration, Check check) {
            this.stage = stage;
            this.exploration = exploration;
            this.check = check;
        }

        Check confirm(Violation first) throws IOException, InterruptedException {
            // A maintainer would rather see a run without a wake-up for no reason.
            boolean postponed = first.schedule().liberties().contains(Liberty.WAKE_UP);
            Optional<Check> confirmed = postponed ? Optional.empty() : attempt(first, "");
            boolean isOnlyByContract = false;
            for (Reductions reductions : furtherSearches(first)) {
                if (confirmed.isPresent() || isOnlyByContract) {
                    break;
                }
                List<Violation> others = new ArrayList<>();
                SearchResult again = new Exploration(
                                exploration.subject(),
                                reductions,
                                exploration.questions(),
                                Math.min(exploration.maxStates(), MOST_STATES),
                                exploration.tactics())
                        .runWithoutLiberties(classes, recording(others));
                others.removeIf(other -> !other.violated().equals(first.violated()));
                isOnlyByContract = others.isEmpty() && again.trace() == null && again.reason() == null;
                if (!others.isEmpty()) {
                    confirmed = attempt(
                            others.get(others.size() - 1),
                            " The trace is not the first that was found, but one that this JVM can follow.");
                }
            }
            if (confirmed.isEmpty() && postponed) {
                confirmed = attempt(first, " The debugger ended a wait for no reason, as its contract allows.");
            }
            return confirmed.isPresent() ? confirmed.get() : giveUp(first, isOnlyByContract);
        }

        private List<Reductions> furtherSearches(Violation first) {
            boolean takesLiberties = !first.schedule().liberties().isEmpty();
            List<Reductions> searches = new ArrayList<>(takesLiberties ? List.of(exploration.reductions()) : List.of());
            if (exploration.reductions().models()
                    && (takesLiberties || first.schedule().obstacle() == null)) {
                searches.add(exploration.reductions().without(Reductions.Way.MODELS));
            }
            return first.needs(Schedule.Need.STALE_READ) ? List.of() : searches;
        }

        private Optional<Check> attempt(Violation violation, String remark) throws IOException, InterruptedException {
            if (obstacleOf(violation.schedule()) != null) {
                return Optional.empty();
            }
            Replayer.Outcome run = stage.perform(cast, violation, exploration.subject(), classes, check.repeat());
            if (!run.performance().shown()) {
                failure = Objects.requireNonNullElse(failure, run.performance());
                return Optional.empty();
            }
            String account = "on a real JVM, " + run.performance().sentence() + remark + run.whereabouts();
            return Optional.of(check.replayed(Replayed.CONFIRMED, account, violation.trace()));
        }

        private Check giveUp(Violation first, boolean isOnlyByContract) {
            String obstacle = obstacleOf(first.schedule());
            Performance tried = failure;
            if (obstacle != null || tried == null) {
                return impossible(check, obstacle + ".");
            }
            if (isOnlyByContract) {
                Set<Liberty> liberties = first.schedule().liberties();
                return impossible(
                        check,
                        (liberties.isEmpty() ? Set.of(Liberty.CHOICE_OF_WAITER) : liberties)
                                .stream()
                                        .map(Liberty::words)
                                        .collect(Collectors.joining(" or ", "it needs ", ONLY_BY_CONTRACT)));
            }
            if (first.needs(Schedule.Need.HASTE)) {
                return impossible(
                        check,
                        "it has a short deadline that must not pass, and a debugger cannot stop the clock. When it was tried, "
                                + tried.sentence());
            }
            return check.replayed(
                    Replayed.DIVERGED, tried.sentence() + " The run is in " + tried.log() + ".", check.trace());
        }
    }
}
