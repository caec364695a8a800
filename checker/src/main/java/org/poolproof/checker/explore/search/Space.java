package org.poolproof.checker.explore.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.poolproof.checker.explore.vm.Effect;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checker.explore.vm.Stepper;

/**
 * The states found under one set of assumptions, numbered from 0 as they were found, and a cursor that stands on one
 * of them. Many states share a heap, so each holds only the number of its heap, and its threads.
 */
final class Space {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final ByteTable heaps = new ByteTable();
    private final ByteTable states = new ByteTable();
    private final Arrivals arrivals = new Arrivals();
    private final Rules rules;
    private final Packer loaded;
    private final Shortcut shortcut;
    private int loadedHeap = -1;

    /** The state under the cursor. */
    final Graph current;

    final Bindings bindings;

    /** The successor that was built last, and its bytes. */
    final Graph next;

    final Packer packer;

    /** Starts with the machine's first state as number 0. */
    Space(Machine machine) {
        Effect creation = machine.begin();
        boolean symmetry = machine.reductions().symmetry();
        rules = new Rules(new Stepper(machine));
        loaded = new Packer(symmetry);
        packer = new Packer(symmetry);
        current = new Graph(machine);
        next = new Graph(machine);
        bindings = new Bindings(current);
        shortcut = new Shortcut(current, loaded, symmetry);
        build(-1, creation);
        states.intern(packer.state, numberHeap());
    }

    void moveTo(int state) {
        loaded.stateLength = states.read(state, loaded.state);
        int heap = (int) INTS.get(loaded.state, 0);
        if (heap == loadedHeap) {
            loaded.unpackThreads(current);
            return;
        }
        loadedHeap = heap;
        loaded.heapLength = heaps.read(heap, loaded.heap);
        loaded.unpack(current);
        shortcut.survey();
    }

    /** Moves to the successor that was built last, without storing it. */
    void moveToNext() {
        loadedHeap = -1;
        packer.unpack(current);
    }

    /** The number of the heap under the cursor. */
    int heap() {
        return loadedHeap;
    }

    /** What {@code thread} can do here. Build each effect before asking about another thread. */
    Effect[] effectsOf(int thread) {
        return rules.effectsOf(current, thread, bindings);
    }

    void build(int thread, Effect effect) {
        next.become(current, thread, effect, bindings.objectOf);
        packer.pack(next);
    }

    /** Finds the state that a step leads to. By the next {@link #settle} it is stored, and is that move's target. */
    void follow(int thread, Effect effect, Transitions transitions) {
        int length = shortcut.pack(thread, effect, bindings.objectOf, packer.state);
        if (length == 0) {
            build(thread, effect);
            length = numberHeap();
        }
        arrivals.add(packer.state, length, transitions.reserve(effect.optional));
        if (arrivals.isFull()) {
            settle(transitions);
        }
    }

    void settle(Transitions transitions) {
        arrivals.storeIn(states, transitions);
    }

    /** Completes the bytes of the successor that was built last, and returns their length. */
    private int numberHeap() {
        boolean sameHeap =
                loadedHeap >= 0 && Arrays.equals(packer.heap, 0, packer.heapLength, loaded.heap, 0, loaded.heapLength);
        INTS.set(packer.state, 0, sameHeap ? loadedHeap : heaps.intern(packer.heap, packer.heapLength));
        return packer.stateLength;
    }

    int size() {
        return states.size();
    }

    long bytes() {
        return heaps.bytes()
                + states.bytes()
                + rules.bytes()
                + current.objectShapes.bytes()
                + current.threadShapes.bytes();
    }

    /** What the next growth of its tables will add. */
    long headroom() {
        return states.headroom() + heaps.headroom();
    }

    boolean isNearlyFull() {
        return states.isNearlyFull() || heaps.isNearlyFull();
    }
}
