package org.poolproof.checker.explore.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.natives.Natives;
import org.poolproof.checker.explore.vm.Effect;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checker.explore.vm.Reductions;
import org.poolproof.checker.explore.vm.Restart;
import org.poolproof.checks.run.ClassFiles;

class ShortcutTest {
    private static final int STATES = 30_000;
    private static final Map<String, Integer> SETTINGS =
            Map.of("submitters", 2, "tasks", 1, "core", 1, "max", 2, "queue", 1, "shutdownNow", 1);

    @ParameterizedTest
    @ValueSource(strings = {"JdkPoolProgram", "OurPoolProgram"})
    void everyStoredSuccessorIsTheOneThatFullPackingGives(String program) {
        try (ClassFiles files = new ClassFiles(List.of())) {
            Machine machine = new Machine(new Classes(files, false), Natives::find, SETTINGS, Reductions.ALL, false);
            machine.setUp("org/poolproof/checker/explore/driver/" + program);
            while (true) {
                try {
                    assertTrue(compareSuccessors(new Space(machine)) > STATES);
                    return;
                } catch (Restart restart) {
                    restart.learn();
                }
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
