package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Subject;

/** What one search asks the program and any questions about its states, and the outcomes and races that it has met. */
final class StateJudge {
    private static final String RELIED_ON =
            "Time-outs were relied on: in some runs nothing else can happen until the wait at %s expires.";

    final Set<String> outcomes = new TreeSet<>();
    final Races races = new Races();
    final Inspector inspector;
    private final Machine machine;
    private final Space space;
    private final @Nullable ViewGraph views;

    StateJudge(Machine machine, Space space, @Nullable Questions questions) {
        this.machine = machine;
        this.space = space;
        views = questions == null ? null : new ViewGraph(questions, machine, space);
        inspector = new Inspector(machine, Listener.NONE);
        outcomes.addAll(space.firstOutcomes);
    }

    boolean hasForbiddenRace() {
        return machine.subject().memory() == Subject.Memory.RACE_FREE
                && !races.found().isEmpty();
    }

    /** Whether the questions have yet to be asked about this heap. */
    boolean isToAsk(int heap) {
        return views != null && !views.hasRead(heap);
    }

    /** Asks them about the heap under the cursor. Returns whether an invariant is refuted, and no other is open. */
    boolean ask(int state) {
        Objects.requireNonNull(views).read(state);
        return views.endTheSearch();
    }

    /** Asks them about that heap at rest, if threads that stand so are at rest. */
    void askAtRest(int state, Standstill standstill) {
        if (views != null && standstill.reliedOn == null) {
            views.rest(views.read(state), state, standstill.mayMove);
        }
    }

    /**
     * Whether threads of these shapes may rest in the heap under the cursor. With {@code reliedOn} they are not at rest,
     * and the verdict says so if it would be wrong to rest there.
     */
    boolean mayRest(int[] threadShapes, boolean timersPending, @Nullable String reliedOn) {
        try {
            List<String> reported = inspector.judgeRest(space.bindings.forInspection(), threadShapes, timersPending);
            outcomes.addAll(reliedOn == null ? reported : List.of());
            return true;
        } catch (Failure failure) {
            if (reliedOn != null) {
                machine.notes().add(RELIED_ON, reliedOn.isEmpty() ? "some line of the JDK" : reliedOn);
            }
            return reliedOn != null;
        }
    }

    /** A search's result, with these outcomes and what the machine has noted. */
    SearchResult result(
            Transitions transitions, List<String> violated, @Nullable Trace trace, @Nullable String reason) {
        List<String> notes = new ArrayList<>(Races.notes(
                machine, trace == null && reason == null, !races.found().isEmpty()));
        notes.addAll(machine.notes().sentences());
        long bytes = space.bytes() + transitions.bytes();
        SearchResult result = new SearchResult(
                space.size(), transitions.count(), bytes, outcomes, notes, violated, trace, reason, null);
        if (views == null) {
            return result;
        }
        space.settle(transitions);
        return result.with(views.answers(result, transitions));
    }
}
