package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Execution.Mode;

/** Finds out what a thread's next step does. Any of its methods may throw a {@link Restart}. */
public final class Stepper {
    private static final int MAX_PATHS = 10_000;

    private final Machine machine;

    public Stepper(Machine machine) {
        this.machine = machine;
    }

    /** One effect for each path through the step; none if the thread is blocked. */
    public Effect[] step(int threadShape, Surroundings surroundings) {
        List<Effect> effects = new ArrayList<>();
        int[] script = new int[0];
        int paths = 0;
        do {
            Execution run = new Execution(machine, Mode.STEP, surroundings, script, Listener.NONE);
            Effect effect = ++paths > MAX_PATHS
                    ? stopped(run, new Unsupported("a step that can go over " + MAX_PATHS + " ways"))
                    : follow(run, threadShape);
            if (effect != null && effects.stream().noneMatch(effect::repeats)) {
                effects.add(effect);
            }
            script = run.step().nextScript();
        } while (script.length > 0);
        return effects.toArray(new Effect[0]);
    }

    /** Takes the step again along the path of {@code choices}, and tells {@code listener} what happens. */
    public Effect narrate(int threadShape, Surroundings surroundings, int[] choices, Listener listener) {
        Execution run = new Execution(machine, Mode.STEP, surroundings, choices, listener);
        Effect effect = follow(run, threadShape);
        if (effect == null) {
            throw new IllegalStateException("a step of the counterexample is blocked when taken again");
        }
        listener.stepEnds(run);
        return effect;
    }

    /** The thread as it stands, to be looked at. */
    public Execution standing(int threadShape, Surroundings surroundings) {
        Execution run = new Execution(machine, Mode.INSPECTION, surroundings, new int[0], Listener.NONE);
        run.thread = ThreadShapes.restore(machine.threadShapes().tokens(threadShape), run.heap(), machine.rootCount());
        return run;
    }

    private @Nullable Effect follow(Execution run, int threadShape) {
        ShapeTable shapes = machine.threadShapes();
        run.thread = ThreadShapes.restore(shapes.tokens(threadShape), run.heap(), machine.rootCount());
        run.listener.stepBegins(run);
        try {
            runToCut(run);
            List<Part> threads = new ArrayList<>();
            boolean ends = run.thread.frames.isEmpty();
            run.model().finish(ends);
            if (!ends) {
                threads.add(ThreadShapes.describe(run.thread, shapes));
            }
            run.spawned.forEach(child -> threads.add(ThreadShapes.describe(child, shapes)));
            List<Part> changes = run.heap().changes();
            run.step().changesTime = machine.clock().root() >= 0
                    && (ends
                            || !changes.isEmpty()
                            || shapes.instants(threadShape) != shapes.instants(threads.get(0).shape)
                            || !keepsReferences(threadShape, threads.get(0)));
            return new Effect(run.step(), changes, run.heap().publishedCount(), threads, ends, null);
        } catch (Step.Blocked blocked) {
            return null;
        } catch (Failure failure) {
            return stopped(run, failure);
        } catch (Unsupported unsupported) {
            return stopped(run, run.located(unsupported));
        } catch (Thrown thrown) {
            return stopped(run, new Unsupported("a scenario that throws " + run.describe(thrown.exception)));
        }
    }

    /** A thread that lets go of an object may let go of the instants in it. */
    private boolean keepsReferences(int threadShape, Part after) {
        int first = machine.rootCount();
        return IntStream.range(first, first + machine.threadShapes().arity(threadShape))
                .allMatch(binding -> IntStream.of(after.references).anyMatch(kept -> kept == binding));
    }

    private static void runToCut(Execution run) {
        try {
            run.interpreter.runDownTo(0);
        } catch (Step.Cut cut) {
            // The thread stands before the first instruction of its next step. Were that this step's first too, it
            // would seem to loop for ever.
            if (run.interpreter.executed() == 1 && run.heap().changes().isEmpty()) {
                throw new Unsupported("a call that makes several racing accesses at once");
            }
        }
    }

    /** The effect of a path that ends early. The objects are kept, so that a trace can show the state it reached. */
    private static Effect stopped(Execution run, RuntimeException stop) {
        return new Effect(run.step(), run.heap().changes(), run.heap().publishedCount(), List.of(), false, stop);
    }
}
