package org.poolproof.explorer.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.poolproof.explorer.vm.Effect;

/**
 * The heaps on the way to a fault that a search has met without keeping each step. A plain search that writes no other
 * heap is small, and finds the steps. A heap is known by its objects' shapes, which no order of the threads changes.
 */
final class Corridor {
    private final Set<Long> heaps = new HashSet<>();

    /** It moves the cursor. */
    Corridor(Space space, List<Integer> states) {
        for (int state : states) {
            space.moveTo(state);
            long digest = 0;
            for (int object = 0; object < space.current.objects; object++) {
                digest += digestOf(space.current.shape[object]);
            }
            heaps.add(digest);
        }
    }

    /** Whether this step, which is what {@code space} was last asked about, stays inside. */
    boolean admits(Space space, int thread, Effect effect) {
        if (effect.onlyReads()) {
            return true;
        }
        space.build(thread, effect);
        long digest = 0;
        for (int object = 0; object < space.next.objects; object++) {
            digest += space.packer.numberOf[object] == Packer.UNREACHED ? 0 : digestOf(space.next.shape[object]);
        }
        return heaps.contains(digest);
    }

    private static long digestOf(int shape) {
        return ByteTable.mix(ByteTable.mix(shape + 1L));
    }
}
