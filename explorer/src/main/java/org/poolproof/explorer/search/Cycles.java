package org.poolproof.explorer.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Effect;

/**
 * The cycles within one strongly connected component, judged by weak fairness: a cycle is a livelock only if every
 * thread moves in it, or is at some point free not to. Symmetry reorders threads from state to state, so each thread is
 * followed along each move.
 */
final class Cycles {
    /** An estimate of the memory that each member of the component needs here. */
    static final int BYTES_A_MEMBER = 1500;

    /** A thread, by its position in a state. */
    private record Seat(int state, int thread) {}

    /** A move within the component. {@code seats} has each thread's position afterwards, or -1 if it ends. */
    private static final class Arc {
        final Move move;
        final int mover;
        final int target;
        final int[] seats;

        Arc(Move move, int mover, int target, int[] seats) {
            this.move = move;
            this.mover = mover;
            this.target = target;
            this.seats = seats;
        }
    }

    private enum Standing {
        /** It has a certain step, which leaves the component. */
        STARVED,
        /** As STARVED, and that step begins by taking a lock. */
        WANTS_LOCK,
        /** It has a step within the component. */
        MOVES,
        /** It has no certain step. */
        EXCUSED
    }

    private final Space space;
    private final Transitions transitions;
    private final int entry;
    private final Map<Integer, List<Arc>> arcs = new HashMap<>();
    private final Map<Seat, Standing> standings = new HashMap<>();
    private final Map<Seat, Seat> sameThread = new HashMap<>();
    private boolean takesLocks;
    private @Nullable Set<Seat> movers;

    Cycles(Space space, Transitions transitions, int[] members) {
        this.space = space;
        this.transitions = transitions;
        entry = Arrays.stream(members).min().orElseThrow();
        for (int state : members) {
            arcs.put(state, new ArrayList<>());
        }
        for (int state : members) {
            survey(space, transitions, state);
        }
    }

    /** The member nearest to the first state. */
    int entry() {
        return entry;
    }

    boolean isWeaklyFair() {
        return isFair(Standing.MOVES);
    }

    /** Cycles among these in which each thread that is ever free to move does so; null if there are none. */
    @Nullable
    Cycles stronglyFairPart() {

        Set<Integer> kept = new HashSet<>(arcs.keySet());
        standings.forEach((seat, standing) -> {
            if (standing != Standing.EXCUSED && !movesSomewhere(seat)) {
                kept.remove(seat.state());
            }
        });
        if (kept.size() == arcs.size()) {
            return this;
        }
        List<int[]> parts = new ArrayList<>();
        Components.forEachAmong(transitions, kept, parts::add);
        return parts.stream()
                .map(part -> new Cycles(space, transitions, part).stronglyFairPart())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /**
     * Whether merged steps may hide a livelock. A lock that is taken and released within a step never shows as held, so
     * a thread that waits for it seems starved where it would be excused.
     */
    boolean dependsOnMergedLocks() {
        return takesLocks && isFair(Standing.WANTS_LOCK);
    }

    private boolean isFair(Standing enough) {
        Map<Seat, Boolean> served = new HashMap<>();
        standings.forEach((seat, standing) ->
                served.merge(representative(seat), standing.compareTo(enough) >= 0, Boolean::logicalOr));
        return !served.containsValue(false);
    }

    private void survey(Space space, Transitions transitions, int state) {
        space.moveTo(state);
        int ordinal = 0;
        for (int thread = 0; thread < space.current.threads; thread++) {
            Standing standing = Standing.EXCUSED;
            for (Effect effect : space.effectsOf(thread)) {
                int target = transitions.certainTarget(state, ordinal);
                if (arcs.containsKey(target)) {
                    space.build(thread, effect);
                    connect(new Arc(new Move(state, ordinal), thread, target, seatsAfter(space, thread, effect)));
                    takesLocks |= effect.tookLock;
                    standing = Standing.MOVES;
                } else if (!effect.optional && standing != Standing.MOVES) {
                    standing = effect.tookLock ? Standing.WANTS_LOCK : Standing.STARVED;
                }
                ordinal++;
            }
            standings.put(new Seat(state, thread), standing);
        }
    }

    private static int[] seatsAfter(Space space, int mover, Effect effect) {
        int[] seats = new int[space.current.threads];
        Arrays.fill(seats, -1);
        for (int position = 0; position < space.next.threads; position++) {
            int listed = space.packer.threadOrder[position];
            int before = effect.ends && listed >= mover ? listed + 1 : listed;
            if (before < seats.length) {
                seats[before] = position;
            }
        }
        return seats;
    }

    private void connect(Arc arc) {
        arcsFrom(arc.move.state()).add(arc);
        for (int thread = 0; thread < arc.seats.length; thread++) {
            if (arc.seats[thread] >= 0) {
                Seat before = representative(new Seat(arc.move.state(), thread));
                Seat after = representative(new Seat(arc.target, arc.seats[thread]));
                if (!before.equals(after)) {
                    sameThread.put(before, after);
                }
            }
        }
    }

    private Seat representative(Seat seat) {
        Seat root = seat;
        for (Seat parent; (parent = sameThread.get(root)) != null; ) {
            root = parent;
        }
        for (Seat on = seat; !on.equals(root); ) {
            on = Objects.requireNonNull(sameThread.put(on, root));
        }
        return root;
    }

    private List<Arc> arcsFrom(int state) {
        return Objects.requireNonNull(arcs.get(state));
    }

    /** A fair way from the entry back to it. Only for a livelock. */
    List<Move> tour() {
        List<Arc> tour = new ArrayList<>();
        for (int thread = 0; standings.containsKey(new Seat(entry, thread)); thread++) {
            Seat seat = new Seat(entry, thread);
            boolean served = false;
            for (int i = 0; i < tour.size() && !served; i++) {
                served = tour.get(i).mover == seat.thread()
                        || (standings.get(seat) == Standing.EXCUSED && !movesSomewhere(seat));
                seat = along(tour.get(i), seat);
            }
            if (!served) {
                Seat goal = extend(
                        tour,
                        seat,
                        at -> standings.get(at) == Standing.MOVES
                                || (standings.get(at) == Standing.EXCUSED && !movesSomewhere(at)));
                arcsFrom(goal.state()).stream()
                        .filter(arc -> arc.mover == goal.thread())
                        .findFirst()
                        .ifPresent(tour::add);
            }
        }
        if (tour.isEmpty()) {
            tour.add(arcsFrom(entry).get(0));
        }
        extend(tour, new Seat(tour.get(tour.size() - 1).target, -1), at -> at.state() == entry);
        return tour.stream().map(arc -> arc.move).toList();
    }

    private boolean movesSomewhere(Seat seat) {
        return movers().contains(representative(seat));
    }

    private Set<Seat> movers() {
        if (movers == null) {
            movers = standings.keySet().stream()
                    .filter(seat -> standings.get(seat) == Standing.MOVES)
                    .map(this::representative)
                    .collect(Collectors.toSet());
        }
        return movers;
    }

    private static Seat along(Arc arc, Seat seat) {
        return new Seat(arc.target, seat.thread() < 0 ? -1 : arc.seats[seat.thread()]);
    }

    /** Adds a shortest way from {@code start} to a goal, and returns that goal. */
    private Seat extend(List<Arc> tour, Seat start, Predicate<Seat> isGoal) {
        Map<Seat, Map.Entry<Seat, Arc>> cameBy = new HashMap<>();
        Deque<Seat> pending = new ArrayDeque<>(List.of(start));
        while (!isGoal.test(pending.getFirst())) {
            Seat seat = pending.removeFirst();
            for (Arc arc : arcsFrom(seat.state())) {
                Seat next = along(arc, seat);
                if (!next.equals(start) && cameBy.putIfAbsent(next, Map.entry(seat, arc)) == null) {
                    pending.addLast(next);
                }
            }
        }
        int end = tour.size();
        for (var step = cameBy.get(pending.getFirst()); step != null; step = cameBy.get(step.getKey())) {
            tour.add(end, step.getValue());
        }
        return pending.getFirst();
    }
}
