package org.poolproof.explorer.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private final ByteTable heaps;
    private final ByteTable states;
    private final Arrivals arrivals = new Arrivals();
    private final Stepper stepper;
    private Rules rules;
    final Machine machine;
    private Instants instants;

    private final Effect creation;

    /** Where the successors go if this is only a second cursor, which may change nothing; otherwise null. */
    private final @Nullable Draft draft;

    /** What the set-up reported. */
    final List<String> firstOutcomes;

    /** The number in the first state of each object of the set-up's. */
    final int[] firstNumbers;

    private final Packer loaded;
    private final Shortcut shortcut;
    private final boolean symmetry;
    private final @Nullable LoadedHeap[] recent = new LoadedHeap[RECENT_HEAPS];
    private @Nullable DeadFields deadFields;
    private final Owners owners = new Owners();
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
        this(machine, machine.begin(), null, null);
    }

    private Space(Machine machine, Effect creation, @Nullable Space other, @Nullable Draft draft) {
        symmetry = machine.reductions().symmetry();
        this.machine = machine;
        this.creation = creation;
        this.draft = draft;
        stepper = new Stepper(machine);
        rules = other == null ? new Rules(stepper) : other.rules;
        instants = other == null ? new Instants(machine) : other.instants;
        heaps = other == null || draft == null ? new ByteTable() : other.heaps;
        states = other == null || draft == null ? new ByteTable() : other.states;
        firstOutcomes = creation.outcomes;
        loaded = new Packer(symmetry);
        packer = new Packer(symmetry);
        current = new Graph(machine);
        next = new Graph(machine);
        bindings = new Bindings(current);
        shortcut = new Shortcut(current, loaded, symmetry);
        if (draft == null) {
            build(-1, creation);
            storeNext();
        }
        firstNumbers = packer.numberOf.clone();
    }

    /** A space that has only the first state, and shares this one's shapes and rules. */
    Space afresh() {
        return new Space(machine, creation, this, null);
    }

    /**
     * A cursor on these states for another thread, to use while this one is idle. It throws {@link Deferred} where it
     * would have to learn anything.
     */
    Space cursorFor(Draft successors) {
        Space cursor = new Space(machine, creation, this, successors);
        cursor.erase(deadFields);
        return cursor;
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
        return effectsOf(
                current.threadShape[thread], current.references, current.threadFirstReference[thread], bindings);
    }

    /** What all the threads can do here, in the order of a {@link Move}'s ordinal. */
    List<Effect> allEffects() {
        return IntStream.range(0, current.threads)
                .mapToObj(this::effectsOf)
                .flatMap(Stream::of)
                .toList();
    }

    /** What a thread whose references begin at {@code references[first]} could do in the graph of {@code where}. */
    Effect[] effectsOf(int shape, int[] references, int first, Bindings where) {
        Effect[] known = rules.known(shape, references, first, where);
        if (known != null) {
            return known;
        }
        requireOwner();
        return rules.learn(shape, references, first, where);
    }

    /** Comes before any change to what the cursors share. */
    void requireOwner() {
        if (draft != null) {
            throw Deferred.INSTANCE;
        }
    }

    void build(int thread, Effect effect) {
        build(thread, effect, bindings.objectOf);
    }

    private void build(int thread, Effect effect, int[] objectOf) {
        next.become(current, thread, effect, objectOf);
        packNext();
        if (effect.changesTime && instants.settle(next, packer.numberOf, this::requireOwner)) {
            packer.pack(next);
        }
    }

    private void packNext() {
        if (deadFields != null) {
            deadFields.erase(next, owners, this);
        }
        packer.pack(next);
    }

    /** From now on, each successor loses these fields; none if null. */
    void erase(@Nullable DeadFields fields) {
        deadFields = fields;
    }

    Futures futures() {
        return rules.futures;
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
        follow(thread, effect, bindings.objectOf, effect.optional, transitions);
    }

    void follow(int thread, Effect effect, int[] objectOf, boolean optional, Transitions transitions) {
        boolean erasesNoMore = deadFields == null
                || (!effect.ends && deadFields.treatsAlike(current.threadShape[thread], effect.threads[0].shape));
        if (erasesNoMore && shortcut.pack(Objects.requireNonNull(loadedHeap), thread, effect, objectOf, packer)) {
            arrive(effect.objects.length > 0, optional, transitions);
        } else {
            build(thread, effect, objectOf);
            arrive(true, optional, transitions);
        }
    }

    /** As {@link #follow}, for a move to the state that {@link #next} has been made into. */
    void followToNext(boolean optional, Transitions transitions) {
        packNext();
        arrive(true, optional, transitions);
    }

    private void arrive(boolean heapChanged, boolean optional, Transitions transitions) {
        if (draft != null) {
            int heap = heapChanged
                    ? heaps.find(packer.heap, 0, packer.heapLength, ByteTable.hash(packer.heap, 0, packer.heapLength))
                    : heap();
            INTS.set(packer.state, 0, heap);
            draft.add(packer, heap >= 0, optional);
            return;
        }
        if (heapChanged) {
            numberHeap();
        }
        arrive(packer.state, 0, packer.stateLength, optional, transitions);
    }

    /** As {@link #follow}, for a move to the state with these bytes. */
    void arrive(byte[] state, int from, int length, boolean optional, Transitions transitions) {
        arrivals.add(state, from, length, transitions.reserve(optional));
        if (arrivals.isFull()) {
            settle(transitions);
        }
    }

    /** Completes the bytes of the state at {@code start} with the number of the heap at {@code heap}, if they lack it. A heap may be empty. */
    void numberHeap(byte[] bytes, int start, int heap, int heapLength) {
        if ((int) INTS.get(bytes, start) < 0) {
            INTS.set(bytes, start, heaps.intern(bytes, heap, heapLength, ByteTable.hash(bytes, heap, heapLength)));
        }
    }

    /** Has the draft of this cursor look its successors up among the stored states. */
    void lookUpDraft() {
        Objects.requireNonNull(draft).lookUp(states);
    }

    /** Stores the successor that was built last, and returns its number. */
    int storeNext() {
        numberHeap();
        return states.intern(packer.state, packer.stateLength);
    }

    /** Where a thread that has not ended is in the successor that was built last. */
    int placeInNext(int thread) {
        return packer.placeOf(thread, next.threads);
    }

    int heapCount() {
        return heaps.size();
    }

    /** Puts the objects of a heap under the cursor, which then stands on no state. */
    void moveToHeap(int number) {
        loadedHeap = load(number);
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
        return tableBytes() + rules.bytes() + current.objectShapes.bytes() + current.threadShapes.bytes();
    }

    /** The memory that it shares with no space that was made {@link #afresh}. */
    long tableBytes() {
        return heaps.bytes() + states.bytes() + recentBytes;
    }

    /** The memory of this cursor alone. */
    long cacheBytes() {
        return recentBytes;
    }

    /** What the next growth of its tables will add. */
    long headroom() {
        return states.headroom() + heaps.headroom();
    }

    boolean isNearlyFull() {
        return states.isNearlyFull() || heaps.isNearlyFull();
    }
}
