package org.poolproof.explorer.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Part;
import org.poolproof.explorer.vm.Stepper;
import org.poolproof.explorer.vm.Surroundings;

/**
 * Forgets the value with which a CAS is about to fail. A thread that has read a word, and will read it again if it has
 * changed, can do nothing that it could not do from before the read.
 *
 * <p>That is assumed of an <i>attempt</i> and its <i>restart</i>, two shapes of a thread, once one change of a root
 * suggests it. It holds if, for every value that the root has in any heap, the step of one of the two looks at that root
 * alone and leads to the other. {@link #hold} checks that.
 */
final class Retries {
    private static final int NONE = -1;

    /** The attempt is what the thread is after it has read {@code before} from the root, and the root is now {@code after}. */
    private record Change(int attempt, int root, int before, int after) {}

    private record Retry(int attempt, int restart, int root) {}

    private static final class LooksElsewhere extends Signal {}

    /** A heap of which one root can be seen. */
    private record OnlyRoot(int root, int shape) implements Surroundings {
        @Override
        public Part open(int binding) {
            if (binding != root) {
                throw new LooksElsewhere();
            }
            return new Part(root, shape, new int[0]);
        }

        @Override
        public @Nullable String label(int binding) {
            return null;
        }
    }

    private final Machine machine;
    private final Stepper stepper;
    private final boolean enabled;
    private final Map<Change, Integer> restarts = new HashMap<>();

    /** Each retry in use, with the values of its root that it is known to be right for. */
    private final Map<Retry, Set<Integer>> assumed = new LinkedHashMap<>();

    private final Map<Integer, Set<Integer>> valuesOfRoot = new HashMap<>();
    private final BitSet plainlyAccessed = new BitSet();
    private int heapsSeen;

    Retries(Machine machine, boolean enabled) {
        this.machine = machine;
        this.enabled = enabled;
        stepper = new Stepper(machine);
    }

    /**
     * The shape that stands for a thread at {@code position} once the cursor's heap has become that of {@code space.next}:
     * its restart, or else its own.
     */
    int restartOf(Positions positions, int position, long written, Space space) {
        int attempt = positions.shape[position];
        long roots = positions.lookedInto[position] & written;
        for (; enabled && roots != 0; roots &= roots - 1) {
            int root = Long.numberOfTrailingZeros(roots);
            if (root < space.current.roots) {
                Change change = new Change(attempt, root, space.current.shape[root], space.next.shape[root]);
                Integer restart = restarts.get(change);
                if (restart == null) {
                    space.requireOwner();
                    restart = suggestedBy(change);
                    restarts.put(change, restart);
                }
                if (restart != NONE) {
                    return restart;
                }
            }
        }
        return attempt;
    }

    private int suggestedBy(Change change) {
        int restart = readOf(change.attempt(), change.root(), change.after());
        if (restart == NONE
                || restart == change.attempt()
                || readOf(restart, change.root(), change.before()) != change.attempt()) {
            return NONE;
        }
        assumed.computeIfAbsent(new Retry(change.attempt(), restart, change.root()), retry -> new HashSet<>())
                .addAll(List.of(change.before(), change.after()));
        return restart;
    }

    /** A step makes an access to this object that is not volatile. A CAS that is forgotten could have raced with it. */
    void notePlainAccess(int object, Space space) {
        if (object < space.current.roots && !plainlyAccessed.get(object)) {
            space.requireOwner();
            plainlyAccessed.set(object);
        }
    }

    /** Whether all that has been assumed is true of the heaps of {@code space}. It moves the cursor. */
    boolean hold(Space space) {
        for (; !assumed.isEmpty() && heapsSeen < space.heapCount(); heapsSeen++) {
            space.moveToHeap(heapsSeen);
            for (int root = 0; root < space.current.roots; root++) {
                valuesOfRoot
                        .computeIfAbsent(root, first -> new LinkedHashSet<>())
                        .add(space.current.shape[root]);
            }
        }
        for (Map.Entry<Retry, Set<Integer>> entry : assumed.entrySet()) {
            Retry retry = entry.getKey();
            if (plainlyAccessed.get(retry.root())) {
                return false;
            }
            for (int value : valuesOfRoot.getOrDefault(retry.root(), Set.of())) {
                if (entry.getValue().add(value)
                        && readOf(retry.attempt(), retry.root(), value) != retry.restart()
                        && readOf(retry.restart(), retry.root(), value) != retry.attempt()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The shape after a step that is a certain, silent read of this root alone, and keeps the thread's references. */
    private int readOf(int shape, int root, int value) {
        Effect[] effects;
        try {
            effects = machine.objectShapes().arity(value) == 0
                    ? stepper.step(shape, new OnlyRoot(root, value))
                    : new Effect[0];
        } catch (LooksElsewhere e) {
            return NONE;
        }
        if (effects.length != 1) {
            return NONE;
        }
        Effect read = effects[0];
        if (!read.onlyReads()
                || read.ends
                || read.optional
                || read.reliedOn != null
                || !read.outcomes.isEmpty()
                || (read.touch != null && (!read.touch.isVolatile() || read.touch.binding() != root))) {
            return NONE;
        }
        int[] references = read.threads[0].references;
        for (int i = 0; i < references.length; i++) {
            if (references[i] != machine.rootCount() + i) {
                return NONE;
            }
        }
        return references.length == machine.threadShapes().arity(shape) ? read.threads[0].shape : NONE;
    }
}
