package org.poolproof.explorer.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Stepper;

/**
 * The states found under one set of assumptions, numbered from 0 as they were found, and a cursor that stands on one
 * of them. Many states share a heap, so each holds only the number of its heap, and its threads.
 */
final class Space {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int RECENT_HEAPS = 1 << 13;

    private final ByteTable heaps = new ByteTable();
    private final ByteTable states = new ByteTable();
    private final Arrivals arrivals = new Arrivals();
    private final Stepper stepper;
    private Rules rules;
    private final Machine machine;
    private Instants instants;

    /** What the set-up reported. */
    final List<String> firstOutcomes;

    /** The number in the first state of each object of the set-up's. */
    final int[] firstNumbers;

    private final Packer loaded;
    private final Shortcut shortcut;
    private final boolean symmetry;
    private final @Nullable LoadedHeap[] recent = new LoadedHeap[RECENT_HEAPS];
    private long recentBytes;
    private @Nullable LoadedHeap loadedHeap;

    /** The state under the cursor. */
    final Graph current;

    final Bindings bindings;

    /** The successor that was built last, and its bytes. */
    final Graph next;

    final Packer packer;

    /** Starts with the machine's first state as number 0. */
    Space(Machine machine) {
        Effect creation = machine.begin();
        symmetry = machine.reductions().symmetry();
        this.machine = machine;
        stepper = new Stepper(machine);
        rules = new Rules(stepper);
        instants = new Instants(machine);
        firstOutcomes = creation.outcomes;
        loaded = new Packer(symmetry);
        packer = new Packer(symmetry);
        current = new Graph(machine);
        next = new Graph(machine);
        bindings = new Bindings(current);
        shortcut = new Shortcut(current, loaded, symmetry);
        build(-1, creation);
        firstNumbers = packer.numberOf.clone();
        numberHeap();
        states.intern(packer.state, packer.stateLength);
    }

    void moveTo(int state) {
        loaded.stateLength = states.read(state, loaded.state);
        LoadedHeap heap = load((int) INTS.get(loaded.state, 0));
        loadedHeap = heap;
        loaded.unpackThreads(current, heap.referenceCount());
    }

    private LoadedHeap load(int number) {
        LoadedHeap heap = recent[number % RECENT_HEAPS];
        if (heap == null || heap.number != number) {
            loaded.heapLength = heaps.read(number, loaded.heap);
            loaded.unpackHeap(current);
            recentBytes -= heap == null ? 0 : heap.footprint();
            heap = new LoadedHeap(number, Arrays.copyOf(loaded.heap, loaded.heapLength), current, symmetry);
            recent[number % RECENT_HEAPS] = heap;
            recentBytes += heap.footprint();
        } else if (heap != loadedHeap) {
            heap.copyTo(current);
        }
        return heap;
    }

    /** Moves to the successor that was built last, without storing it. */
    void moveToNext() {
        loadedHeap = null;
        packer.unpack(current);
    }

    /** The number of the heap under the cursor. */
    int heap() {
        return Objects.requireNonNull(loadedHeap).number;
    }

    /** What {@code thread} can do here. Build each effect before asking about another thread. */
    Effect[] effectsOf(int thread) {
        return rules.effectsOf(current, thread, bindings);
    }

    void build(int thread, Effect effect) {
        next.become(current, thread, effect, bindings.objectOf);
        packer.pack(next);
        if (effect.changesTime && instants.settle(next, packer.numberOf)) {
            packer.pack(next);
        }
    }

    /** Forgets which distances in time are worth telling apart, before any state but the first is stored. */
    void forgetDistances() {
        instants = new Instants(machine);
    }

    /** How often a successor has lost knowledge of the clock. */
    long roundings() {
        return instants.roundings();
    }

    /** Forgets what steps do, since they now end elsewhere. */
    void forgetRules() {
        rules = new Rules(stepper);
    }

    /** Finds the state that a step leads to. By the next {@link #settle} it is stored, and is that move's target. */
    void follow(int thread, Effect effect, Transitions transitions) {
        if (!shortcut.pack(Objects.requireNonNull(loadedHeap), thread, effect, bindings.objectOf, packer)) {
            build(thread, effect);
            numberHeap();
        } else if (effect.objects.length > 0) {
            numberHeap();
        }
        arrivals.add(packer.state, packer.stateLength, transitions.reserve(effect.optional));
        if (arrivals.isFull()) {
            settle(transitions);
        }
    }

    void settle(Transitions transitions) {
        arrivals.storeIn(states, transitions);
    }

    /** Completes the bytes of the successor that was built last. */
    private void numberHeap() {
        INTS.set(packer.state, 0, heaps.intern(packer.heap, packer.heapLength));
    }

    int size() {
        return states.size();
    }

    long bytes() {
        return heaps.bytes()
                + recentBytes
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
