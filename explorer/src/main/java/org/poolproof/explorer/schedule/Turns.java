package org.poolproof.explorer.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Schedule.Order;
import org.poolproof.explorer.schedule.Schedule.Turn;
import org.poolproof.explorer.schedule.Schedule.Verb;

/** Joins the steps of a counterexample into turns, once it is known all that has to be done in each. */
final class Turns {

    private static final int LONGEST_PERIOD = 3;
    private static final Pattern STARTS = Pattern.compile("(?:^|, )starts ([^,]+)");

    /** A wait of {@code nanos} expires; 0 if its length is not known. */
    record Expiry(long nanos, @Nullable TimedCall call) {}

    /** One step of the trace. */
    static final class Step {
        final Follower follower;

        /** The index on its thread's track of the point at which it ends. */
        int target = -1;

        /** Whether it ends with the fault. */
        boolean isLast;

        @Nullable
        Expiry expiry;

        /** What the driver is to be told of that; before the step, unless being told is what it objects to. */
        @Nullable
        Order told;

        boolean isToldLast;

        /** The threads that it starts, in that order. */
        final List<Follower> started = new ArrayList<>();

        private List<Trace.Step> rows = List.of();

        private Step(Follower follower) {
            this.follower = follower;
        }
    }

    record Written(String first, Map<String, String> parents, List<Turn> turns, List<Turn> cycle) {}

    private final Timing timing;
    private final List<List<Step>> legs = new ArrayList<>();
    private final Map<Follower, String> names = new HashMap<>();

    /** An expiry is waited for when its thread next runs, which may be in a later turn. */
    private final Map<Follower, Order> expiries = new HashMap<>();

    private @Nullable Integer word;
    private List<Step> leg = new ArrayList<>();

    Turns(Timing timing) {
        this.timing = timing;
    }

    Step begin(Follower follower) {
        leg.add(new Step(follower));
        return leg.get(leg.size() - 1);
    }

    void told(Step step, String thread, List<Trace.Step> rows) {
        step.rows = rows;
        name(step.follower, thread);
        Iterator<Follower> started = step.started.iterator();
        for (Trace.Step row : rows) {
            Matcher start = STARTS.matcher(row.step());
            while (started.hasNext() && start.find()) {
                name(started.next(), start.group(1));
            }
        }
    }

    /** In a later round of a cycle, the trace's name may be another thread's. */
    private void name(Follower follower, String name) {
        if (!names.containsValue(name)) {
            names.putIfAbsent(follower, name);
        }
    }

    boolean loops() {
        return legs.size() > 1;
    }

    void legEnds() {
        legs.add(leg);
        leg = new ArrayList<>();
    }

    /** {@code followers} are in the order of their starts, and the first is called {@code first} unless the trace has a name. */
    Written write(List<Follower> followers, String first) {
        names.putIfAbsent(followers.get(0), first);
        Map<String, String> parents = new LinkedHashMap<>();
        for (Follower follower : followers.subList(1, followers.size())) {
            String name = names.computeIfAbsent(follower, unnamed -> "other-" + (parents.size() + 1));
            parents.put(name, Objects.requireNonNull(names.get(follower.parent)));
        }
        List<List<Turn>> rounds = legs.stream().map(this::turnsOf).toList();
        for (int start = 1; start <= 2 && rounds.size() > 1; start++) {
            for (int period = 1; period <= LONGEST_PERIOD; period++) {
                if (repeats(rounds, start, period)) {
                    return new Written(
                            nameOf(followers.get(0)),
                            parents,
                            joined(rounds.subList(0, start)),
                            joined(rounds.subList(start, start + period)));
                }
            }
        }
        return new Written(nameOf(followers.get(0)), parents, joined(rounds), List.of());
    }

    private String nameOf(Follower follower) {
        return Objects.requireNonNull(names.get(follower));
    }

    private List<Turn> turnsOf(List<Step> steps) {
        List<Turn> turns = new ArrayList<>();
        List<Trace.Step> rows = new ArrayList<>();
        int target = -1;
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            Follower follower = step.follower;
            rows.addAll(step.rows);
            target = Math.max(target, step.target);
            if (step.expiry != null && !timing.isChanged(step.expiry.call())) {
                timing.passes(step.expiry.nanos());
                expiries.put(follower, new Order(Verb.EXPIRE, "", step.expiry.nanos()));
            }
            // Each value of a pool's word is to be seen.
            Integer before = word;
            word = step.rows.isEmpty() ? word : step.rows.get(0).word();
            if (i + 1 == steps.size()
                    || !steps.get(i + 1).follower.equals(follower)
                    || !Objects.equals(before, word)
                    || step.expiry != null) {
                List<Order> orders = new ArrayList<>(follower.track.ordersTo(target));
                if (!orders.isEmpty() && expiries.containsKey(follower)) {
                    orders.add(0, expiries.remove(follower));
                }
                if (step.told != null) {
                    orders.add(step.isToldLast ? orders.size() : 0, step.told);
                }
                orders.addAll(step.isLast ? follower.track.lastOrders() : List.of());
                turns.add(new Turn(nameOf(follower), List.copyOf(rows), orders));
                rows.clear();
                target = -1;
            }
        }
        return turns;
    }

    /** The last round is left out, since what comes after a step may add to its orders. */
    private static boolean repeats(List<List<Turn>> rounds, int start, int period) {
        for (int round = start; round + period < rounds.size() - 1; round++) {
            if (!rounds.get(round).equals(rounds.get(round + period))) {
                return false;
            }
        }
        return true;
    }

    private static List<Turn> joined(List<List<Turn>> rounds) {
        return rounds.stream().flatMap(List::stream).toList();
    }
}
