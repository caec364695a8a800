package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Execution.Mode;

/** Asks the program about a state, without changing it. A question may throw an {@link Unsupported} or a {@link Restart}. */
public final class Inspector {
    private final Machine machine;

    public Inspector(Machine machine) {
        this.machine = machine;
    }

    /** Throws a {@link Failure} if the program finds fault with a state at rest, whose threads have these shapes. */
    public void judgeRest(Surroundings state, int[] threadShapes, boolean timersPending) {
        Execution run = look(state, Mode.INSPECTION);
        List<Integer> marks = new ArrayList<>();
        for (int shape : threadShapes) {
            marks.add(ThreadShapes.markOf(machine.threadShapes().tokens(shape)));
        }
        ask(run, "atRest([IZ)V", run.heap().arrayOf(machine.classes().named("[I"), marks), Values.of(timersPending));
    }

    /** The outcome of a state at rest, with commas between its parts; null if it has none. */
    public @Nullable String outcome(Surroundings state) {
        Execution run = look(state, Mode.INSPECTION);
        return ask(run, "outcome()[Ljava/lang/Object;") instanceof HeapObject parts
                ? String.join(", ", names(run, parts))
                : null;
    }

    /** The names of the queued tasks, or one question mark where the queue cannot be read between two steps. */
    public List<String> queue(Surroundings state) {
        Execution run = look(state, Mode.INSPECTION);
        try {
            return names(run, (HeapObject) ask(run, "queued()[Ljava/lang/Object;"));
        } catch (Unsupported | Restart unreadable) {
            return List.of("?");
        }
    }

    /** The ctl word; null if the program has none. */
    public @Nullable Integer word(Surroundings state) {
        BaseHeap.Cell word = machine.base.word();
        return word == null
                ? null
                : (Integer) look(state, Mode.INSPECTION).heap().get(word.object(), word.slot());
    }

    /** The numbers for a conjecture. */
    public int[] view(Surroundings state) {
        Execution run = look(state, Mode.OBSERVATION);
        return run.memory().readAll((HeapObject) ask(run, "view()[I")).stream()
                .mapToInt(Values::asInt)
                .toArray();
    }

    private Execution look(Surroundings state, Mode mode) {
        return new Execution(machine, mode, state, new int[0], Narrator.SILENT);
    }

    private static Object ask(Execution run, String signature, Object... arguments) {
        try {
            return run.hook(signature, arguments);
        } catch (Thrown thrown) {
            throw new Unsupported("a look at the pool that throws " + run.heap().typeOf(thrown.exception));
        } catch (Unsupported unsupported) {
            throw run.located(unsupported);
        }
    }

    private static List<String> names(Execution run, HeapObject array) {
        return run.memory().readAll(array).stream()
                .map(value -> Narrator.nameOf(run, Values.known(value)))
                .toList();
    }
}
