package org.poolproof.prover.modular;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Trace;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.CtlSteps;
import org.poolproof.prover.automaton.Event.Kind;

/** Grows the set of views, and the set of changes that they can make, until neither grows. Nothing here is trusted. */
final class ViewSearch implements Semantics.Sink {
    private static final int MAX_VIEWS = 16_000_000;
    private static final int FURTHER_VIEWS = 50_000;

    /** The views that have one shared state, by their numbers, and the changes that can be made in it. */
    private record Place(LongSet views, LongSet changes) {}

    final ViewSet views = new ViewSet();
    final Map<String, Trace> refuted = new LinkedHashMap<>();
    final Set<Kind> met = EnumSet.noneOf(Kind.class);

    @Nullable
    String doubt;

    private final Semantics semantics;
    private final @Nullable Place[] places = new Place[(int) ViewPart.SHARED + 1];
    private int[] parents = new int[1024];
    private final List<@Nullable Edge> arrivals = new ArrayList<>();
    private int current;

    /** After a failure the search goes on for a while, since another invariant may be a clearer name for it. */
    private int stopAt = Integer.MAX_VALUE;

    ViewSearch(Semantics semantics) {
        this.semantics = semantics;
    }

    void run(Runnable checkTime) {
        add(semantics.firstView(), -1, null);
        for (; current < Math.min(views.size(), stopAt); current++) {
            if (current % 65_536 == 0) {
                checkTime.run();
            }
            if (views.size() > MAX_VIEWS) {
                doubt = "the proof needs more than " + MAX_VIEWS + " views";
                return;
            }
            Place place = placeOf(views.get(current));
            place.views.add(current);
            for (int known = 0; known < place.changes.size(); known++) {
                add(semantics.interfere(views.get(current), place.changes.get(known)), current, null);
            }
            semantics.steps(views.get(current), this);
        }
    }

    private Place placeOf(long view) {
        Place place = places[(int) (view & ViewPart.SHARED)];
        if (place == null) {
            place = new Place(new LongSet(), new LongSet());
            places[(int) (view & ViewPart.SHARED)] = place;
        }
        return place;
    }

    private void add(long view, int parent, @Nullable Edge edge) {
        if (view >= 0 && views.add(view)) {
            if (arrivals.size() == parents.length) {
                parents = Arrays.copyOf(parents, 2 * parents.length);
            }
            parents[arrivals.size()] = parent;
            arrivals.add(edge);
        }
    }

    @Override
    public void step(Edge edge, long view) {
        long before = views.get(current);
        met.add(edge.event().kind());
        add(view, current, edge);
        long change = Semantics.change(before, view);
        if (((before ^ view) & ViewPart.SHARED) != 0 && placeOf(before).changes.add(change)) {
            LongSet there = placeOf(before).views;
            for (int position = 0; position < there.size(); position++) {
                int other = (int) there.get(position);
                add(semantics.interfere(views.get(other), change), other, null);
            }
        }
    }

    @Override
    public void also(@Nullable Edge edge, long view) {
        add(view, current, edge);
    }

    @Override
    public void fail(@Nullable Edge edge, @Nullable Invariant invariant, String sentence) {
        stopAt = Math.min(stopAt, 2 * current + FURTHER_VIEWS);
        if (invariant == null) {
            doubt = doubt == null ? sentence : doubt;
        } else {
            refuted.computeIfAbsent(invariant.label(), unused -> new Trace(sentence, List.of(), pathTo(edge)));
        }
    }

    /** The steps of the one thread, from its call into core, with what the others did in between. */
    private String pathTo(@Nullable Edge last) {
        Deque<String> lines = new ArrayDeque<>();
        if (last != null) {
            lines.push(line(last.event().where(), last.event().text(), ""));
        }
        boolean others = false;
        for (int at = current; at >= 0; at = parents[at]) {
            Edge edge = arrivals.get(at);
            long view = views.get(at);
            boolean outside = ViewPart.NODE.of(view) == Automaton.OUTSIDE;
            if (edge != null && !outside) {
                boolean begins = edge.started() == ViewPart.NODE.of(view);
                lines.push(line(
                        edge.event().where(),
                        begins ? "a new thread begins" : edge.event().text(),
                        describe(view)));
                if (begins) {
                    break;
                }
            } else if (!others) {
                lines.push(line("", "other threads act", describe(view)));
            }
            others = edge == null;
            if (outside) {
                break;
            }
        }
        lines.add(ProtocolProof.NOT_RUN);
        return String.join("\n", lines);
    }

    private static String line(String where, String text, String state) {
        return String.format(Locale.ROOT, "%-26s %-58s %s", where, text, state).stripTrailing();
    }

    private String describe(long view) {
        int count = Debts.count(view);
        String queue = ViewPart.TASK.of(view) >= Debts.QUEUED
                ? ", the chosen task queued"
                : Debts.isEmpty(view) ? ", queue empty" : ", tasks queued";
        return Debts.state(view) + ", count " + (count == CtlSteps.MANY ? "2 or more" : count)
                + (semantics.focus.followsQueue() ? queue : "")
                + (ViewPart.OWES.in(view) ? "; owes" : "");
    }
}
