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
    private record Position(int state, int thread) {}

    /** A move within the component. {@code places} has each thread's position afterwards, or -1 if it ends. */
    @SuppressWarnings("ArrayRecordComponent") // No two are compared.
    private record Arc(Move move, int mover, int target, int[] places) {}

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
    private final Map<Position, Standing> standings = new HashMap<>();
    private final Map<Position, Position> sameThread = new HashMap<>();
    private boolean takesLocks;
    private @Nullable Set<Position> movers;

    Cycles(Space space, Transitions transitions, int[] members) {
        this.space = space;
        this.transitions = transitions;
        entry = Arrays.stream(members).min().orElseThrow();
        for (int state : members) {
            arcs.put(state, new ArrayList<>());
        }
        for (int state : members) {
            survey(state);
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
        standings.forEach((position, standing) -> {
            if (standing != Standing.EXCUSED && !movesSomewhere(position)) {
                kept.remove(position.state());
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
        Map<Position, Boolean> served = new HashMap<>();
        standings.forEach((position, standing) ->
                served.merge(representative(position), standing.compareTo(enough) >= 0, Boolean::logicalOr));
        return !served.containsValue(false);
    }

    private void survey(int state) {
        space.moveTo(state);
        int ordinal = 0;
        for (int thread = 0; thread < space.current.threads; thread++) {
            Standing standing = Standing.EXCUSED;
            for (Effect effect : space.effectsOf(thread)) {
                int target = transitions.certainTarget(state, ordinal);
                if (arcs.containsKey(target)) {
                    space.build(thread, effect);
                    connect(new Arc(new Move(state, ordinal), thread, target, placesAfter(thread, effect)));
                    takesLocks |= effect.tookLock;
                    standing = Standing.MOVES;
                } else if (!effect.optional && standing != Standing.MOVES) {
                    standing = effect.tookLock ? Standing.WANTS_LOCK : Standing.STARVED;
                }
                ordinal++;
            }
            standings.put(new Position(state, thread), standing);
        }
    }

    private int[] placesAfter(int mover, Effect effect) {
        int[] places = new int[space.current.threads];
        for (int thread = 0; thread < places.length; thread++) {
            int listed = effect.ends && thread > mover ? thread - 1 : thread;
            places[thread] = effect.ends && thread == mover ? -1 : space.placeInNext(listed);
        }
        return places;
    }

    private void connect(Arc arc) {
        arcsFrom(arc.move.state()).add(arc);
        for (int thread = 0; thread < arc.places.length; thread++) {
            if (arc.places[thread] >= 0) {
                Position before = representative(new Position(arc.move.state(), thread));
                Position after = representative(new Position(arc.target, arc.places[thread]));
                if (!before.equals(after)) {
                    sameThread.put(before, after);
                }
            }
        }
    }

    private Position representative(Position position) {
        Position root = position;
        for (Position parent; (parent = sameThread.get(root)) != null; ) {
            root = parent;
        }
        for (Position on = position; !on.equals(root); ) {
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
        for (int thread = 0; standings.containsKey(new Position(entry, thread)); thread++) {
            Position position = new Position(entry, thread);
            boolean served = false;
            for (int i = 0; i < tour.size() && !served; i++) {
                served = tour.get(i).mover == position.thread() || isExcused(position);
                position = along(tour.get(i), position);
            }
            if (!served) {
                Position goal = extend(tour, position, at -> standings.get(at) == Standing.MOVES || isExcused(at));
                arcsFrom(goal.state()).stream()
                        .filter(arc -> arc.mover == goal.thread())
                        .findFirst()
                        .ifPresent(tour::add);
            }
        }
        if (tour.isEmpty()) {
            tour.add(arcsFrom(entry).get(0));
        }
        extend(tour, new Position(tour.get(tour.size() - 1).target, -1), at -> at.state() == entry);
        return tour.stream().map(arc -> arc.move).toList();
    }

    private boolean isExcused(Position position) {
        return standings.get(position) == Standing.EXCUSED && !movesSomewhere(position);
    }

    private boolean movesSomewhere(Position position) {
        if (movers == null) {
            movers = standings.keySet().stream()
                    .filter(each -> standings.get(each) == Standing.MOVES)
                    .map(this::representative)
                    .collect(Collectors.toSet());
        }
        return movers.contains(representative(position));
    }

    private static Position along(Arc arc, Position position) {
        return new Position(arc.target, position.thread() < 0 ? -1 : arc.places[position.thread()]);
    }

    /** Adds a shortest way from {@code start} to a goal, and returns that goal. */
    private Position extend(List<Arc> tour, Position start, Predicate<Position> isGoal) {
        Map<Position, Map.Entry<Position, Arc>> cameBy = new HashMap<>();
        Deque<Position> pending = new ArrayDeque<>(List.of(start));
        while (!isGoal.test(pending.getFirst())) {
            Position position = pending.removeFirst();
            for (Arc arc : arcsFrom(position.state())) {
                Position next = along(arc, position);
                if (!next.equals(start) && cameBy.putIfAbsent(next, Map.entry(position, arc)) == null) {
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
