package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Subject;

/** What one search asks the program and the conjecture about its states, and the outcomes and races that it has met. */
final class StateJudge {
    private static final String RELIED_ON =
            "Time-outs were relied on: in some runs nothing else can happen until the wait at %s expires.";

    final Set<String> outcomes = new TreeSet<>();
    final Races races = new Races();
    final Inspector inspector;
    private final Machine machine;
    private final Space space;
    private final @Nullable Conjecture conjecture;
    private final BitSet heapsConjectured = new BitSet();

    StateJudge(Machine machine, Space space, @Nullable Conjecture conjecture) {
        this.machine = machine;
        this.space = space;
        this.conjecture = conjecture;
        inspector = new Inspector(machine, Listener.NONE);
        outcomes.addAll(space.firstOutcomes);
    }

    boolean hasForbiddenRace() {
        return machine.subject().memory() == Subject.Memory.RACE_FREE
                && !races.found().isEmpty();
    }

    /** Whether the conjecture has yet to be asked about this heap. */
    boolean isToConjecture(int heap) {
        return conjecture != null && !heapsConjectured.get(heap);
    }

    /** What the conjecture finds wrong with the heap under the cursor, if that is new. */
    @Nullable
    Failure refutation() {
        if (conjecture == null || !isToConjecture(space.heap())) {
            return null;
        }
        heapsConjectured.set(space.heap());
        String sentence = conjecture.refutation(inspector.view(space.bindings.forInspection()));
        return sentence == null ? null : new Failure(List.of(conjecture.name()), sentence);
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
        return new SearchResult(space.size(), transitions.count(), bytes, outcomes, notes, violated, trace, reason);
    }
}
