package org.poolproof.explorer.search;

import java.util.Arrays;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Part;

/**
 * The positions that one thread can get to in one heap by steps that only read. A position is a thread's shape with its
 * references, and the first is where the thread stands.
 */
final class Positions {
    /** The shape of a thread that has ended. */
    static final int ENDED = -1;

    /** How a position is reached: not at all, by way of a step that may never happen, or by certain steps. */
    static final int UNREACHED = 0;

    static final int PERHAPS = 1;
    static final int CERTAINLY = 2;

    static final int MOST = 256;
    private static final Effect[] NO_EFFECTS = {};

    private final Space space;
    private final Bindings bindings;
    private int count;
    private int expanded;
    int[] shape = new int[8];
    int[] firstReference = new int[9];
    int[] references = new int[64];
    int[] reach = new int[8];
    Effect[][] effects = new Effect[8][];

    /** For each position, the object behind each binding of its effects, and the objects that they depend on. */
    int[][] objectOf = new int[8][];

    long[] lookedInto = new long[8];
    private long allLookedInto;

    /** Each certain read, as the position before it and the one after. */
    private int[] reads = new int[16];

    private int readsEnd;
    private int[] scratch = new int[16];

    /** {@code bindings} is on the graph whose heap is meant. */
    Positions(Space space, Bindings bindings) {
        this.space = space;
        this.bindings = bindings;
    }

    int count() {
        return count;
    }

    /** Starts again, from the position whose references begin at {@code source[first]}. */
    void start(int startShape, int[] source, int first) {
        count = 0;
        expanded = 0;
        readsEnd = 0;
        allLookedInto = 0;
        add(startShape, source, first);
        expand();
        Arrays.fill(reach, 0, count, PERHAPS);
        spread(0, CERTAINLY);
    }

    /** Takes one more position as reached in that way, and with it those that certain reads lead to. */
    void include(int otherShape, int[] source, int first, int how) {
        int position = add(otherShape, source, first);
        expand();
        spread(position, how);
    }

    int reachOf(int otherShape, int[] source, int first) {
        int position = indexOf(otherShape, source, first);
        return position < 0 ? UNREACHED : reach[position];
    }

    /** Whether a change to these objects, a bit each as in {@link Bindings#lookedInto}, may change the positions. */
    boolean dependOn(long objects) {
        return (allLookedInto & objects) != 0;
    }

    /** Whether the thread can go on reading for ever, by certain steps. */
    boolean haveCycle() {
        boolean leadsBack = false;
        for (int i = 0; i < readsEnd; i += 2) {
            leadsBack |= reads[i + 1] <= reads[i];
        }
        if (!leadsBack) {
            return false;
        }
        // After as many rounds as there are positions, only a cycle can have kept a path going.
        boolean[] goesOn = new boolean[count];
        Arrays.fill(goesOn, true);
        boolean any = true;
        for (int round = 0; round < count && any; round++) {
            boolean[] longer = new boolean[count];
            any = false;
            for (int i = 0; i < readsEnd; i += 2) {
                longer[reads[i]] |= goesOn[reads[i + 1]];
                any |= longer[reads[i]];
            }
            goesOn = longer;
        }
        return any;
    }

    private void spread(int from, int how) {
        reach[from] = Math.max(reach[from], how);
        for (int i = 0; i < readsEnd; i += 2) {
            if (reads[i] == from && reach[reads[i + 1]] < how) {
                spread(reads[i + 1], how);
            }
        }
    }

    private void expand() {
        for (; expanded < count; expanded++) {
            int position = expanded;
            if (shape[position] == ENDED) {
                effects[position] = NO_EFFECTS;
                lookedInto[position] = 0;
                continue;
            }
            Effect[] found = space.effectsOf(shape[position], references, firstReference[position], bindings);
            effects[position] = found;
            lookedInto[position] = bindings.lookedInto;
            allLookedInto |= bindings.lookedInto;
            if (objectOf[position] == null || objectOf[position].length < bindings.count()) {
                objectOf[position] = new int[2 * bindings.count()];
            }
            System.arraycopy(bindings.objectOf, 0, objectOf[position], 0, bindings.count());
            for (Effect effect : found) {
                if (effect.onlyReads()) {
                    int target = effect.ends ? add(ENDED, scratch, 0) : add(effect.threads[0]);
                    if (!effect.optional) {
                        reads = readsEnd == reads.length ? Arrays.copyOf(reads, 2 * readsEnd) : reads;
                        reads[readsEnd++] = position;
                        reads[readsEnd++] = target;
                    }
                }
            }
        }
    }

    private int add(Part thread) {
        int arity = thread.references.length;
        scratch = scratch.length < arity ? new int[arity] : scratch;
        for (int i = 0; i < arity; i++) {
            scratch[i] = bindings.objectOf[thread.references[i]];
        }
        return add(thread.shape, scratch, 0);
    }

    private int add(int newShape, int[] source, int first) {
        int known = indexOf(newShape, source, first);
        if (known >= 0) {
            return known;
        }
        if (count == shape.length) {
            grow();
        }
        int start = firstReference[count];
        int arity = newShape == ENDED ? 0 : bindings.graph.threadShapes.arity(newShape);
        if (start + arity > references.length) {
            references = Arrays.copyOf(references, 2 * (start + arity));
        }
        for (int i = 0; i < arity; i++) {
            references[start + i] = source[first + i];
        }
        shape[count] = newShape;
        reach[count] = UNREACHED;
        firstReference[count + 1] = start + arity;
        return count++;
    }

    private int indexOf(int wanted, int[] source, int first) {
        for (int position = 0; position < count; position++) {
            if (shape[position] == wanted && refersTo(position, source, first)) {
                return position;
            }
        }
        return -1;
    }

    private boolean refersTo(int position, int[] source, int first) {
        for (int i = firstReference[position], other = first; i < firstReference[position + 1]; i++) {
            if (references[i] != source[other++]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        if (count == MOST) {
            throw new LimitReached("a thread gets to over " + MOST + " positions by reading alone");
        }
        shape = Arrays.copyOf(shape, 2 * count);
        firstReference = Arrays.copyOf(firstReference, 2 * count + 1);
        reach = Arrays.copyOf(reach, 2 * count);
        effects = Arrays.copyOf(effects, 2 * count);
        objectOf = Arrays.copyOf(objectOf, 2 * count);
        lookedInto = Arrays.copyOf(lookedInto, 2 * count);
    }
}
