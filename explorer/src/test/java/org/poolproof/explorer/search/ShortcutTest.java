package org.poolproof.explorer.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.Test;
import org.poolproof.explorer.natives.Natives;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Lessons;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Restart;

class ShortcutTest {
    private static final int STATES = 10_000;
    /** Threads that come and go, share objects and let go of them, and read the clock. */
    static class Busy extends Race {
        @Override
        public void setUp() {
            long start = System.nanoTime();
            ExecutorService pool = java.util.concurrent.Executors.newCachedThreadPool();
            for (int i = 0; i < 2; i++) {
                new Thread(() -> pool.execute(() -> a = System.nanoTime() - start > 1000)).start();
            }
            new Thread(pool::shutdownNow).start();
        }

        @Override
        void first() {}

        @Override
        public void uncaught(Throwable rejection) {}
    }

    @Test
    void everyStoredSuccessorIsTheOneThatFullPackingGives() {
        Lessons lessons = new Lessons();
        Machine machine = null;
        while (true) {
            try {
                if (machine == null) {
                    machine = new Machine(
                            Race.Runs.CLASSES,
                            Natives::find,
                            World.DEFAULT.scenario(Busy.class),
                            Reductions.ALL,
                            lessons);
                    machine.setUp();
                }
                Space space = new Space(machine);
                new Scout().walk(space, () -> {});
                assertTrue(compareSuccessors(space) > STATES);
                return;
            } catch (Restart restart) {
                restart.learn();
                machine = restart.scope() == Restart.Scope.MACHINE ? null : machine;
            }
        }
    }

    /** Returns how many it compared. */
    private static int compareSuccessors(Space space) {
        Transitions transitions = new Transitions();
        for (int state = 0; state < Math.min(STATES, space.size()); state++) {
            space.moveTo(state);
            transitions.beginState();
            int ordinal = 0;
            for (int thread = 0; thread < space.current.threads; thread++) {
                for (Effect effect : space.effectsOf(thread)) {
                    space.follow(thread, effect, transitions);
                    space.settle(transitions);
                    space.build(thread, effect);
                    space.moveToNext();
                    List<Integer> packedInFull = contentOf(space.current);
                    int target = transitions.certainTarget(state, ordinal++);
                    space.moveTo(target < 0 ? ~target : target);
                    assertEquals(packedInFull, contentOf(space.current));
                    space.moveTo(state);
                    space.effectsOf(thread);
                }
            }
        }
        return transitions.count();
    }

    private static List<Integer> contentOf(Graph graph) {
        List<Integer> content = new ArrayList<>(List.of(graph.objects, graph.threads));
        for (int object = 0; object < graph.objects; object++) {
            content.add(graph.shape[object]);
        }
        for (int thread = 0; thread < graph.threads; thread++) {
            content.add(graph.threadShape[thread]);
        }
        for (int i = 0; i < graph.referenceCount; i++) {
            content.add(graph.references[i]);
        }
        return content;
    }
}
