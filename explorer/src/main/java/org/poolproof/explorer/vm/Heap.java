package org.poolproof.explorer.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.HeapObject.Place;

/** The objects of one execution. Shared ones are read from the state when first needed, and written back as parts. */
public final class Heap {
    private static final int MAX_ARRAY_LENGTH = 1 << 20;

    enum Token {
        /** Stands in a shape for the next reference to a shared object. */
        REFERENCE,
        /** Stands for a value that the search expects nobody to look at. */
        ERASED
    }

    private record Write(HeapObject object, int slot, Object old) {}

    private final Execution run;
    private final Machine machine;
    private final @Nullable Surroundings surroundings;
    private final Map<Integer, HeapObject> bound = new TreeMap<>();
    private final Map<Integer, Part> opened = new HashMap<>();
    private final List<HeapObject> published = new ArrayList<>();
    private final IdentityHashMap<HeapObject, Object[]> scratch = new IdentityHashMap<>();

    /** What the set-up has written since its latest instruction began. */
    private final List<Write> undoable = new ArrayList<>();

    /** With no surroundings, this is the base heap, whose objects are all pinned. */
    Heap(Execution run, @Nullable Surroundings surroundings) {
        this.run = run;
        machine = run.machine();
        this.surroundings = surroundings;
    }

    /** An instance with every field at its default. No constructor runs. */
    public HeapObject allocate(GuestClass type) {
        return allocate(type, HeapObject.emptySlots(type.instanceFields()));
    }

    public HeapObject allocateArray(GuestClass type, int length) {
        if (length > MAX_ARRAY_LENGTH) {
            throw new Unsupported("an array of " + length + " elements (the limit is " + MAX_ARRAY_LENGTH + ")");
        }
        return allocate(
                type, HeapObject.emptySlots(length, Values.zero(type.name().charAt(1))));
    }

    /** {@code type} is a descriptor, such as {@code [I}. */
    public HeapObject arrayOf(String type, List<?> elements) {
        return arrayOf(machine.classes().named(type), elements);
    }

    public HeapObject arrayOf(GuestClass type, List<?> elements) {
        HeapObject array = allocateArray(type, elements.size());
        System.arraycopy(elements.toArray(), 0, array.loadedSlots(), HeapObject.FIRST, elements.size());
        return array;
    }

    HeapObject allocate(GuestClass type, Object[] slots) {
        HeapObject object =
                surroundings == null ? machine.base.create(run.isOfTheJdk()) : new HeapObject(Place.CONFINED, 0);
        object.type = type;
        object.slots = slots;
        return object;
    }

    public GuestClass typeOf(HeapObject object) {
        if (object.type == null) {
            load(object);
        }
        return object.loadedType();
    }

    public boolean isInstance(HeapObject object, GuestClass type) {
        // Looking into a shared object would make the step's rule more special than it need be.
        return type.parent() == null || typeOf(object).isSubtypeOf(type);
    }

    /** The number of elements of an array, or of fields of an object. */
    public int length(HeapObject object) {
        typeOf(object);
        return object.loadedSlots().length - HeapObject.FIRST;
    }

    Object get(HeapObject object, int slot) {
        Object[] scribbled = scratch.isEmpty() ? null : scratch.get(object);
        Object value = (scribbled != null ? scribbled : holderOf(object).loadedSlots())[slot];
        if (object.place == Place.SHARED
                && surroundings != null
                && slot >= HeapObject.FIRST
                && !object.loadedType().isArray()) {
            SharedField field = new SharedField(object.loadedType(), slot, object.equals(run.thread.self));
            surroundings.looksAt(field);
            if (value == Token.ERASED) {
                throw new SharedField.WasErased(field);
            }
        }
        return value;
    }

    void set(HeapObject object, int slot, Object value) {
        HeapObject holder = holderOf(object);
        if (holder.place == Place.PINNED && surroundings != null) {
            // Only an inspection gets here, and what it writes must not outlive it.
            scratch.computeIfAbsent(holder, pinned -> pinned.loadedSlots().clone())[slot] = value;
            return;
        }
        if (run.mode == Execution.Mode.SET_UP) {
            undoable.add(new Write(holder, slot, holder.loadedSlots()[slot]));
        }
        holder.loadedSlots()[slot] = value;
        holder.changed = true;
        if (holder.place == Place.SHARED && value instanceof HeapObject) {
            publish(value);
        }
    }

    List<Object> elements(HeapObject array) {
        Object[] slots = holderOf(array).loadedSlots();
        return Arrays.asList(slots).subList(HeapObject.FIRST, slots.length);
    }

    /** Gives an array of the explorer's own these elements, however many. */
    void setElements(HeapObject array, List<Object> elements) {
        HeapObject holder = holderOf(array);
        holder.slots = HeapObject.emptySlots(elements.size(), Values.NULL);
        System.arraycopy(elements.toArray(), 0, holder.slots, HeapObject.FIRST, elements.size());
        holder.changed = true;
        elements.forEach(this::publish);
    }

    void commit() {
        undoable.clear();
    }

    void rollBack() {
        for (int i = undoable.size() - 1; i >= 0; i--) {
            Write write = undoable.get(i);
            write.object().loadedSlots()[write.slot()] = write.old();
        }
    }

    /** Makes {@code value}, and all that it leads to, reachable by other threads from now on. */
    public void publish(Object value) {
        Deque<Object> pending = new ArrayDeque<>(List.of(value));
        while (!pending.isEmpty()) {
            if (pending.pop() instanceof HeapObject object && object.place == Place.CONFINED) {
                run.listener.published(run, object);
                object.place = Place.SHARED;
                object.number = ~published.size();
                published.add(object);
                Object[] slots = object.loadedSlots();
                for (int slot = HeapObject.WAITERS; slot < slots.length; slot++) {
                    if (slots[slot] instanceof HeapObject target
                            && !machine.assumptions.of(object, slot).isIgnoredIn(object)) {
                        pending.add(target);
                    }
                }
            }
        }
    }

    HeapObject bind(int binding) {
        HeapObject object = bound.get(binding);
        if (object == null) {
            object = new HeapObject(Place.SHARED, binding);
            object.label(Objects.requireNonNull(surroundings).label(binding));
            bound.put(binding, object);
        }
        return object;
    }

    /** The object whose slots are those of {@code object} in this state. */
    private HeapObject holderOf(HeapObject object) {
        HeapObject holder = object.root >= 0 && surroundings != null ? bind(object.root) : object;
        typeOf(holder);
        return holder;
    }

    private void load(HeapObject object) {
        Part part = Objects.requireNonNull(surroundings).open(object.number);
        opened.put(object.number, part);
        List<Object> tokens = machine.objectShapes().tokens(part.shape);
        Object[] slots = new Object[tokens.size() - 1];
        int next = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            Object token = tokens.get(slot + 1);
            slots[slot] = token == Token.REFERENCE ? bind(part.references[next++]) : token;
        }
        object.type = (GuestClass) tokens.get(0);
        object.slots = slots;
    }

    int publishedCount() {
        return published.size();
    }

    /** The shared objects that differ from what the state held. */
    List<Part> changes() {
        List<Part> parts = new ArrayList<>();
        for (HeapObject object : bound.values()) {
            if (object.changed) {
                Part part = describe(object, object.number, object.number < machine.rootCount());
                if (!Objects.equals(part, opened.get(object.number))) {
                    parts.add(part);
                }
            }
        }
        published.forEach(object -> parts.add(describe(object, object.number, false)));
        return parts;
    }

    /** The labels that shared objects have now, by binding. */
    public Map<Integer, String> labels() {
        List<HeapObject> all = new ArrayList<>(bound.values());
        all.addAll(published);
        Map<Integer, String> labels = new HashMap<>();
        for (HeapObject object : all) {
            String label = object.label();
            if (label != null) {
                labels.put(object.number, label);
            }
        }
        return labels;
    }

    Part describe(HeapObject object, int binding, boolean isRoot) {
        Object[] slots = object.loadedSlots();
        boolean unordered = object.type == machine.classes().unorderedArray();
        List<Object> tokens = new ArrayList<>(slots.length + 1);
        List<Integer> references = new ArrayList<>();
        tokens.add(object.loadedType());
        for (int slot = 0; slot < slots.length; slot++) {
            if (!isRoot && machine.assumptions.of(object, slot).isIgnoredIn(object)) {
                tokens.add(Values.NULL);
            } else if (slots[slot] instanceof HeapObject target && target.place != Place.PINNED) {
                tokens.add(Token.REFERENCE);
                references.add(target.number);
            } else {
                tokens.add(slots[slot]);
            }
        }
        if (unordered) {
            tokens.subList(1 + HeapObject.FIRST, tokens.size()).sort(Comparator.comparingInt(Heap::rank));
        }
        int shape = machine.objectShapes().intern(tokens, references.size(), unordered);
        return new Part(binding, shape, toArray(references));
    }

    private static int rank(Object token) {
        return token instanceof HeapObject pinned ? pinned.number : token == Token.REFERENCE ? -1 : -2;
    }

    static int[] toArray(List<Integer> numbers) {
        int[] array = new int[numbers.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = numbers.get(i);
        }
        return array;
    }
}
