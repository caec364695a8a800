package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.search.Question.Kind;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Failure;

/** Answers {@link Questions} from the graph of a plain search, level by level, with shortest traces. */
final class Inquiry {
    private final Search search;
    private final Space space;
    private final Transitions transitions;
    private final ViewGraph views;
    private final boolean onlyAsks;

    /** For each state that has been found, the number of its view that is not at rest. */
    private final IntList viewOf = new IntList();

    /** The states below this number have had their moves looked at. */
    private int looked;

    /** With {@code onlyAsks}, the program's own rules have been judged by another search. */
    Inquiry(Questions questions, boolean onlyAsks, Search search) {
        this.onlyAsks = onlyAsks;
        this.search = search;
        space = search.space;
        transitions = search.transitions;
        views = new ViewGraph(questions, space);
        read(0);
    }

    /** Takes in a level that has been expanded and settled, and ends the search if it has no more to give. */
    void afterLevel() {
        look();
        if (onlyAsks ? !views.isOpen() : views.endTheSearch()) {
            throw new LimitReached("every question was answered");
        }
    }

    private void look() {
        int expanded = viewOf.size();
        // What a level shows at rest is a step nearer than the next level, so it comes first.
        for (int state = looked; state < expanded; state++) {
            if (rests(state)) {
                views.rest(viewOf.get(state), state, transitions.moves(state) > 0);
            }
        }
        for (int state = expanded; state < space.size(); state++) {
            checkLimits(state);
            read(state);
        }
        views.steps(looked, expanded, transitions, this::target, viewOf::get);
        looked = expanded;
    }

    private void read(int state) {
        space.moveTo(state);
        viewOf.add(views.read(state));
    }

    private void checkLimits(int state) {
        if (state % SearchLimits.STATES_BETWEEN_CHECKS == 0) {
            search.checkLimits(bytes());
        }
    }

    /** With room for one {@link Paths}. */
    private long bytes() {
        return 3 * viewOf.bytes() + views.bytes();
    }

    private boolean rests(int state) {
        boolean rests = true;
        for (int move = 0; move < transitions.moves(state); move++) {
            boolean stops = target(state, move) < 0;
            if (stops) {
                views.noteGap(
                        "some runs end in a violation or in code that cannot be followed, and were not searched further");
            }
            rests &= !stops && transitions.certainTarget(state, move) < 0;
        }
        return rests;
    }

    /** Where a move leads, optional or not; -1 if nowhere. */
    private int target(int state, int move) {
        boolean stops =
                transitions.certainTarget(state, move) == ~0 && effects(state).get(move).stop != null;
        return stops ? -1 : transitions.target(state, move);
    }

    private List<Effect> effects(int state) {
        space.moveTo(state);
        return space.allEffects();
    }

    /**
     * Adds the answers to the result of the search. If that has ended at a violation, the graph is first completed.
     * If not, the nearest state that refutes an invariant becomes its violation.
     */
    SearchResult conclude(SearchResult ended, long maxStates) {
        space.settle(transitions);
        try {
            int last = transitions.states() - 1;
            if (ended.trace() != null
                    && last >= 0
                    && transitions.moves(last) == effects(last).size()) {
                complete(maxStates);
            }
        } catch (LimitReached limit) {
            space.settle(transitions);
            views.noteGap(limit.text());
        }
        if (looked < space.size()) {
            views.noteGap(Objects.requireNonNullElse(ended.reason(), "the search ended at a violation"));
        }
        Question refuted = ended.trace() != null
                ? null
                : views.questions.asked().stream()
                        .filter(question -> question.kind() == Kind.INVARIANT && views.finds.containsKey(question))
                        .min(Comparator.comparing(question -> Objects.requireNonNull(views.finds.get(question))
                                .state()))
                        .orElse(null);
        Map<Question, SearchResult> traced = new HashMap<>();
        for (Question question : views.questions.asked()) {
            traced.computeIfAbsent(question, this::found);
        }
        // The notes claim no more about the memory model than those of the search do.
        Answers answers = views.answers(search.finding(List.of(), ended.trace(), ended.reason()), traced);
        return (refuted == null ? ended : Objects.requireNonNull(traced.get(refuted))).with(answers);
    }

    private void complete(long maxStates) {
        while (looked < space.size() && views.isOpen()) {
            for (int state = transitions.states(); state < viewOf.size(); state++) {
                checkLimits(state);
                if (space.size() > maxStates) {
                    throw SearchLimits.tooManyStates();
                }
                space.moveTo(state);
                transitions.beginState();
                for (int thread = 0; thread < space.current.threads; thread++) {
                    for (Effect effect : space.effectsOf(thread)) {
                        if (effect.stop == null) {
                            space.follow(thread, effect, transitions);
                        } else {
                            transitions.addDeadEnd();
                        }
                    }
                }
            }
            space.settle(transitions);
            look();
        }
    }

    private @Nullable SearchResult found(Question question) {
        ViewGraph.Find find = views.finds.get(question);
        if (find != null) {
            List<Move> moves = new Paths(state -> true).to(find.state());
            if (find.move() >= 0) {
                moves.add(new Move(find.state(), find.move()));
            }
            return told(question, find.sentence(), new Replay(space, moves));
        }
        try {
            return question.kind() == Kind.EVENTUALLY && looked > 0 ? runThatAvoids(question) : null;
        } catch (Unsupported unknown) {
            views.refusals.put(question, unknown.reason());
        } catch (LimitReached limit) {
            views.refusals.put(question, limit.text());
        }
        return null;
    }

    private SearchResult told(Question question, String sentence, Replay replay) {
        return search.violation(new Failure(List.of(question.name()), sentence), replay);
    }

    /** A shortest run that comes to rest without meeting the goal; or else one that goes round for ever; or null. */
    private @Nullable SearchResult runThatAvoids(Question goal) {
        Paths avoiding = new Paths(state -> state < looked && views.avoids(goal, viewOf.get(state), state));
        for (int i = 0; i < avoiding.order.size(); i++) {
            int state = avoiding.order.get(i);
            if (views.rests(state)) {
                String waits = transitions.moves(state) > 0
                        ? ". A time-out or a wait for termination could still follow, but need not"
                        : "";
                return told(
                        goal,
                        "a run comes to rest without meeting it, when "
                                + goal.reading(List.of(views.get(viewOf.get(state), true))) + waits,
                        new Replay(space, avoiding.to(state)));
            }
        }
        List<Cycles> fair = new ArrayList<>();
        Components.forEach(transitions, looked, component -> {
            search.checkLimits(bytes() + (long) Cycles.BYTES_A_MEMBER * component.length);
            Set<Integer> among =
                    IntStream.of(component).filter(avoiding::reaches).boxed().collect(Collectors.toSet());
            Components.forEachAmong(
                    transitions,
                    among,
                    part -> Optional.ofNullable(search.fairPart(new Cycles(space, transitions, part)))
                            .filter(cycles -> fair.isEmpty()
                                    || cycles.entry() < fair.get(0).entry())
                            .ifPresent(cycles -> fair.add(0, cycles)));
        });
        if (fair.isEmpty()) {
            return null;
        }
        List<Move> tour = fair.get(0).tour();
        Replay replay = new Replay(space, avoiding.to(fair.get(0).entry()));
        replay.add(tour);
        return told(goal, "a run never meets it, since " + replay.repetition(), replay);
    }

    /** Shortest ways from the first state, through the states that are allowed. */
    private final class Paths {
        private static final int UNSEEN = -1;
        private static final int BARRED = -2;

        final IntList order = new IntList();
        private final int[] parent = new int[space.size()];

        Paths(IntPredicate allowed) {
            Arrays.fill(parent, UNSEEN);
            enter(0, 0, allowed);
            for (int next = 0; next < order.size(); next++) {
                int state = order.get(next);
                for (int move = 0; state < transitions.states() && move < transitions.moves(state); move++) {
                    enter(Math.max(0, target(state, move)), state, allowed);
                }
            }
        }

        private void enter(int state, int from, IntPredicate allowed) {
            if (parent[state] == UNSEEN) {
                parent[state] = allowed.test(state) ? from : BARRED;
                if (reaches(state)) {
                    order.add(state);
                }
            }
        }

        boolean reaches(int state) {
            return parent[state] >= 0;
        }

        List<Move> to(int goal) {
            List<Move> moves = new ArrayList<>();
            for (int state = goal; state != 0; state = parent[state]) {
                int move = 0;
                while (target(parent[state], move) != state) {
                    move++;
                }
                moves.add(0, new Move(parent[state], move));
            }
            return moves;
        }
    }
}
