package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.search.Question.Kind;
import org.poolproof.explorer.search.Question.View;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;

/**
 * The distinct views that one search has met and the steps between them, each put once to the {@link Questions}.
 *
 * <p>A step changes a view at most once, since each write that a view reads is the one thing in its step that can race.
 * But a step is many instructions, and its thread runs on after that write. So each view also has a step that changes
 * nothing, and a view at rest is entered and left through its twin, which is the same but not at rest.
 */
final class ViewGraph {
    static final int UNREADABLE = -1;

    /** A state, or a move out of it, that settles a question. {@code move} is -1 for the state itself. */
    record Find(int state, int move, String sentence) {}

    final Questions questions;
    final Map<Question, Find> finds = new HashMap<>();

    /** Why a question cannot be answered on this pool. */
    final Map<Question, String> refusals = new HashMap<>();

    private final Space space;
    private final Inspector inspector;
    private final boolean keepsSteps;
    private final List<View> views = new ArrayList<>();
    private final Map<View, Integer> numbers = new HashMap<>();
    private final Map<Integer, Set<Integer>> steps = new HashMap<>();

    /** For each heap that has been read, the number of its view that is not at rest. */
    private final IntList ofHeap = new IntList();

    private final BitSet restingStates = new BitSet();
    private final Map<Question, Map<View, Boolean>> goals = new HashMap<>();
    private final BitSet heapsRead = new BitSet();
    private @Nullable String gap;

    ViewGraph(Questions questions, Space space) {
        this.questions = questions;
        this.space = space;
        inspector = new Inspector(space.machine, Listener.NONE);
        keepsSteps = questions.graph() || questions.ask(Kind.STEP);
    }

    boolean isOpen() {
        return questions.graph() || questions.asked().stream().anyMatch(this::isOpen);
    }

    private boolean isOpen(Question question) {
        return !finds.containsKey(question) && !refusals.containsKey(question);
    }

    /** Whether an invariant is refuted, and nothing else is left to find out. */
    boolean endTheSearch() {
        return !finds.isEmpty()
                && !isOpen()
                && finds.keySet().stream().anyMatch(question -> question.kind() == Kind.INVARIANT);
    }

    boolean hasRead(int heap) {
        return heapsRead.get(heap);
    }

    /** The number of the view of the state under the cursor, which is {@code state}. */
    int read(int state) {
        int heap = space.heap();
        if (!hasRead(heap)) {
            int number = UNREADABLE;
            try {
                number = numberOf(
                        new View(
                                IntStream.of(inspector.view(space.bindings.forInspection()))
                                        .boxed()
                                        .toList(),
                                false),
                        state);
            } catch (Unsupported unreadable) {
                noteGap(unreadable.reason());
            }
            while (ofHeap.size() <= heap) {
                ofHeap.add(UNREADABLE);
            }
            ofHeap.set(heap, number);
            heapsRead.set(heap);
        }
        return ofHeap.get(heap);
    }

    /** The view with this number, at rest or not. */
    View get(int number, boolean atRest) {
        return new View(views.get(number).numbers(), atRest);
    }

    /** The threads can rest in {@code state}, which shows {@code view}. */
    void rest(int view, int state, boolean mayGoOn) {
        if (view != UNREADABLE) {
            restingStates.set(state);
            int resting = numberOf(get(view, true), state);
            step(view, resting, state, -1);
            if (mayGoOn) {
                step(resting, view, state, -1);
            }
        }
    }

    boolean rests(int state) {
        return restingStates.get(state);
    }

    /** Whether a run through {@code state}, which shows {@code view}, is known not to meet {@code goal} there. */
    boolean avoids(Question goal, int view, int state) {
        Map<View, Boolean> met = goals.computeIfAbsent(goal, each -> new HashMap<>());
        Predicate<View> meets = shown -> met.computeIfAbsent(shown, one -> goal.isMetBy(List.of(one)));
        return view != UNREADABLE && !meets.test(views.get(view)) && !(rests(state) && meets.test(get(view, true)));
    }

    /** Takes in the moves of these states. {@code target} gives where a move leads, or -1. */
    void steps(int from, int to, Transitions transitions, IntBinaryOperator target, IntUnaryOperator viewOf) {
        for (int state = from; keepsSteps && state < to; state++) {
            for (int move = 0; move < transitions.moves(state); move++) {
                int next = target.applyAsInt(state, move);
                step(viewOf.applyAsInt(state), next < 0 ? UNREADABLE : viewOf.applyAsInt(next), state, move);
            }
        }
    }

    /** Asks about a view that is new. */
    private int numberOf(View view, int state) {
        Integer known = numbers.putIfAbsent(view, views.size());
        if (known != null) {
            return known;
        }
        views.add(view);
        ask(Kind.INVARIANT, List.of(view), state, -1, "it is false when ");
        ask(Kind.REACHABLE, List.of(view), state, -1, "it is true when ");
        if (!view.atRest()) {
            ask(Kind.STEP, List.of(view, view), state, -1, "it is false for a step that changes nothing, where ");
        }
        return views.size() - 1;
    }

    private void step(int before, int after, int state, int move) {
        if (keepsSteps
                && before != after
                && before != UNREADABLE
                && after != UNREADABLE
                && steps.computeIfAbsent(before, view -> new TreeSet<>()).add(after)) {
            String which = views.get(before).atRest() ? "the step that can follow the last" : "the last step";
            ask(
                    Kind.STEP,
                    List.of(views.get(before), views.get(after)),
                    state,
                    move,
                    "it is false for " + which + ", where ");
        }
    }

    private void ask(Kind kind, List<View> shown, int state, int move, String words) {
        for (Question question : questions.asked()) {
            try {
                if (question.kind() == kind
                        && isOpen(question)
                        && question.isMetBy(shown) == (kind == Kind.REACHABLE)) {
                    finds.put(question, new Find(state, move, words + question.reading(shown)));
                }
            } catch (Unsupported unknown) {
                refusals.put(question, unknown.reason());
            }
        }
    }

    void noteGap(@Nullable String why) {
        gap = gap == null ? why : gap;
    }

    long bytes() {
        return ofHeap.bytes() + 1024L * views.size();
    }

    /**
     * Answers by {@code traced}, and else by the notes and the size of {@code search}. A question that is settled but has
     * no trace yet is left out.
     */
    Answers answers(SearchResult search, Map<Question, SearchResult> traced) {
        Map<Question, SearchResult> results = new HashMap<>(traced);
        for (Question question : questions.asked()) {
            if (!finds.containsKey(question)) {
                results.putIfAbsent(question, search.withoutTrace(refusals.getOrDefault(question, gap)));
            }
        }
        Map<View, List<View>> graph = new LinkedHashMap<>();
        for (int view = 0; questions.graph() && view < views.size(); view++) {
            graph.put(
                    views.get(view),
                    steps.getOrDefault(view, Set.of()).stream().map(views::get).toList());
        }
        return new Answers(results, graph, gap);
    }

    /** The same for a search that has read each state as it expanded it, that has met no cycle, and that gives no traces. */
    Answers answers(SearchResult search, Transitions transitions) {
        noteGap(search.reason());
        int[] viewOf = new int[keepsSteps || questions.ask(Kind.EVENTUALLY) ? transitions.states() : 0];
        Arrays.setAll(viewOf, state -> {
            space.moveTo(state);
            return hasRead(space.heap()) ? read(state) : UNREADABLE;
        });
        steps(
                0,
                viewOf.length,
                transitions,
                transitions::target,
                state -> state < viewOf.length ? viewOf[state] : UNREADABLE);
        for (Question goal : questions.asked()) {
            try {
                if (goal.kind() == Kind.EVENTUALLY && mayRestWithout(goal, viewOf, transitions)) {
                    finds.put(goal, new Find(0, -1, "it is for the plain search to tell"));
                }
            } catch (Unsupported unknown) {
                refusals.put(goal, unknown.reason());
            }
        }
        return answers(search, Map.of());
    }

    private boolean mayRestWithout(Question goal, int[] viewOf, Transitions transitions) {
        BitSet seen = new BitSet();
        IntList pending = new IntList();
        pending.add(0);
        while (pending.size() > 0) {
            int state = pending.removeLast();
            if (state < viewOf.length && !seen.get(state) && avoids(goal, viewOf[state], state)) {
                if (rests(state)) {
                    return true;
                }
                seen.set(state);
                for (int move = 0; move < transitions.moves(state); move++) {
                    pending.add(transitions.target(state, move));
                }
            }
        }
        return false;
    }
}
