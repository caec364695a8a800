package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Subject;

/** What one search asks the program about its states, and what it has met in them. */
final class StateJudge {
    private static final String RELIED_ON =
            "Time-outs were relied on: in some runs nothing else can happen until the wait at %s expires.";

    final Set<String> outcomes = new TreeSet<>();
    final SortedSet<String> races = new TreeSet<>();
    final Inspector inspector;

    /** Why some run was not followed to its end, as a clause; null if all were. */
    @Nullable
    String gap;

    private final Machine machine;
    private final Space space;

    StateJudge(Space space) {
        this.space = space;
        machine = space.machine;
        inspector = new Inspector(machine, Listener.NONE);
        outcomes.addAll(space.firstOutcomes);
    }

    void noteGap(Unsupported cause) {
        gap = gap == null ? cause.reason() : gap;
    }

    boolean hasForbiddenRace() {
        return machine.subject().memory() == Subject.Memory.RACE_FREE && !races.isEmpty();
    }

    /**
     * Whether threads of these shapes may rest in the heap under the cursor. If a wait is relied on to expire they are not
     * at rest, and the verdict says so if it would be wrong to rest there.
     */
    boolean mayRest(int[] threadShapes, Standstill standstill) {
        String reliedOn = standstill.reliedOn;
        try {
            List<String> reported =
                    inspector.judgeRest(space.bindings.forInspection(), threadShapes, standstill.timersPending);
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
        List<String> notes = new ArrayList<>(onTheMemoryModel(trace == null && reason == null));
        notes.addAll(machine.notes().sentences());
        long bytes = space.bytes() + transitions.bytes();
        return new SearchResult(
                space.size(), transitions.count(), bytes, outcomes, notes, violated, trace, reason, null);
    }

    private List<String> onTheMemoryModel(boolean complete) {
        if (machine.subject().memory() == Subject.Memory.SC || (complete && !races.isEmpty())) {
            return List.of(
                    "Memory model: sequential consistency. What a missing volatile or a weaker access would add was not searched.");
        }
        if (machine.subject().memory() == Subject.Memory.RACE_FREE) {
            return List.of(
                    "Memory model: Java's, with any data race forbidden. The JDK's concurrent classes were trusted.");
        }
        if (machine.races().isEmpty()) {
            return List.of(
                    complete
                            ? "Memory model: Java's. No value that decides anything is in a data race, so every run is sequentially consistent."
                            : "Memory model: Java's, but the search did not get beyond sequential consistency.");
        }
        return Stream.concat(
                        Stream.of(
                                "Memory model: Java's, without load buffering. The JDK's concurrent classes were trusted."),
                        machine.races().stream().map(race -> "A data race, whose effects were searched: " + race + "."))
                .toList();
    }
}
