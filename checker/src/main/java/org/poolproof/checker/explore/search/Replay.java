package org.poolproof.checker.explore.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.vm.Effect;
import org.poolproof.checker.explore.vm.Failure;
import org.poolproof.checker.explore.vm.Inspector;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checker.explore.vm.Narrator;
import org.poolproof.checker.explore.vm.Stepper;
import org.poolproof.checks.result.Trace;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;

/** Takes the moves of a counterexample again, through the interpreter, and carries names from state to state. */
final class Replay {
    private final Space space;
    private final Stepper stepper;
    private final Narrator narrator = Narrator.listening();
    private final Inspector inspector;
    private final List<Trace.Step> steps = new ArrayList<>();
    private @Nullable Failure failure;

    Replay(Machine machine, Space space, List<Move> moves) {
        this.space = space;
        stepper = new Stepper(machine);
        inspector = new Inspector(machine);
        space.bindings.labels = new HashMap<>();
        space.moveTo(0);
        moves.forEach(this::take);
    }

    List<Trace.Step> steps() {
        return steps;
    }

    /** How the last move failed, with names in its sentence; null if it did not. */
    @Nullable
    Failure failure() {
        return failure;
    }

    private void take(Move move) {
        space.moveTo(move.state());
        int thread = 0;
        int ordinal = move.ordinal();
        for (; ordinal >= space.effectsOf(thread).length; thread++) {
            ordinal -= space.effectsOf(thread).length;
        }
        int[] choices = space.effectsOf(thread)[ordinal].choices;
        Bindings bindings = space.bindings.forStep(thread);
        Effect effect = stepper.narrate(space.current.threadShape[thread], bindings, choices, narrator);
        failure = effect.stop instanceof Failure failed ? failed : null;

        Narrator.Told told = narrator.told();
        Map<Integer, String> labels = new HashMap<>(bindings.labels);
        int firstNew = space.current.objects;
        told.labels()
                .forEach((binding, label) ->
                        labels.put(binding < 0 ? firstNew + ~binding : bindings.objectOf[binding], label));
        space.build(thread, effect);
        bindings.labels = new HashMap<>();
        labels.forEach((object, label) -> bindings.labels.put(space.packer.numberOf[object], label));
        bindings.labels.remove(Packer.UNREACHED);
        space.moveToNext();

        Integer word = inspector.word(bindings.forInspection());
        steps.add(new Trace.Step(
                told.thread(),
                told.what(),
                told.where(),
                word,
                word == null ? null : stateOf(word),
                word == null ? null : Ctl.workerCountOf(word),
                inspector.queue(bindings.forInspection())));
    }

    private static String stateOf(int word) {
        for (RunState state : RunState.values()) {
            if (state.bits() == Ctl.runStateOf(word)) {
                return state.name();
            }
        }
        return "(none)";
    }
}
