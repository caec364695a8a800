package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution.Mode;

/** Asks the program about a state, without changing it. A question may throw an {@link Unsupported} or a {@link Restart}. */
public final class Inspector {
    private final Machine machine;
    private final Listener listener;

    /** {@code listener} has the names for what the program says. */
    public Inspector(Machine machine, Listener listener) {
        this.machine = machine;
        this.listener = listener;
    }

    /**
     * Throws a {@link Failure} if the program finds fault with a state at rest, whose threads have these shapes.
     * Otherwise returns the outcomes that it reports.
     */
    public List<String> judgeRest(Surroundings state, int[] threadShapes, boolean timersPending) {
        Execution run = look(state, Mode.INSPECTION);
        ask(run, "atRest([IZ)V", marks(run, threadShapes), Values.of(timersPending));
        return run.step().outcomes;
    }

    /** The same, for a state that the threads can come back to for ever. */
    public List<String> judgeCycle(Surroundings state, int[] threadShapes) {
        Execution run = look(state, Mode.INSPECTION);
        ask(run, "runsForEver([I)V", marks(run, threadShapes));
        return run.step().outcomes;
    }

    private HeapObject marks(Execution run, int[] threadShapes) {
        List<Integer> marks = new ArrayList<>();
        for (int shape : threadShapes) {
            marks.add(ThreadShapes.markOf(machine.threadShapes().tokens(shape)));
        }
        return run.heap().arrayOf("[I", marks);
    }

    /** The names of the queued tasks, or one question mark where the queue cannot be read between two steps. */
    public List<String> queue(Surroundings state) {
        try {
            return names(state, "queued()[Ljava/lang/Object;");
        } catch (Unsupported | Restart unreadable) {
            return List.of("?");
        }
    }

    /** The word, the name of its state and its count; or nothing if the program shows none. */
    public List<String> status(Surroundings state) {
        try {
            return names(state, "status()[Ljava/lang/Object;");
        } catch (Unsupported | Restart unreadable) {
            return List.of();
        }
    }

    /** The numbers for a conjecture. */
    public int[] view(Surroundings state) {
        Execution run = look(state, Mode.OBSERVATION);
        return run.memory().readAll((HeapObject) ask(run, "view()[I")).stream()
                .mapToInt(Values::asInt)
                .toArray();
    }

    private Execution look(Surroundings state, Mode mode) {
        return new Execution(machine, mode, state, new int[0], listener);
    }

    private static Object ask(Execution run, String signature, Object... arguments) {
        try {
            return run.hook(signature, arguments);
        } catch (Thrown thrown) {
            throw new Unsupported("a look at a state that throws " + run.describe(thrown.exception));
        } catch (Unsupported unsupported) {
            throw run.located(unsupported);
        }
    }

    private List<String> names(Surroundings state, String signature) {
        Execution run = look(state, Mode.INSPECTION);
        return run.memory().readAll((HeapObject) ask(run, signature)).stream()
                .map(value -> listener.nameOf(run, value))
                .toList();
    }
}
