package org.poolproof.explorer.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.HeapObject.Place;

/** Turns a thread, with the objects confined to it, into a shape and back. Dead locals and garbage are left out. */
final class ThreadShapes {
    private static final int MAX_CONFINED_OBJECTS = 20_000;

    /** The nth distinct shared object that the thread refers to. */
    private record Shared(int index) {}

    /** A confined object, whose slots follow. */
    private record Confined(GuestClass type, int slots) {}

    /** The nth confined object, met again. */
    private record Again(int index) {}

    private ThreadShapes() {}

    static Part describe(GuestThread thread, ShapeTable table) {
        Writer out = new Writer();
        out.write(thread.self);
        out.write(thread.mark);
        out.write(thread.held.size());
        thread.held.forEach(out::write);
        for (Frame frame : thread.frames) {
            out.tokens.add(frame.method);
            out.write(frame.pc);
            out.write(frame.monitor);
            BitSet live = frame.code.liveLocals(frame.pc);
            for (int local = live.nextSetBit(0); local >= 0; local = live.nextSetBit(local + 1)) {
                out.write(frame.locals[local]);
            }
            out.write(frame.depth);
            for (int entry = 0; entry < frame.depth; entry++) {
                out.write(frame.stack[entry]);
            }
        }
        return new Part(0, table.intern(out.tokens, out.references.size(), false), Heap.toArray(out.references));
    }

    /** The thread of this shape, whose nth shared object has the binding {@code firstBinding + n}. */
    static GuestThread restore(List<Object> tokens, Heap heap, int firstBinding) {
        Reader in = new Reader(tokens.iterator(), heap, firstBinding);
        GuestThread thread = new GuestThread();
        thread.self = in.read();
        thread.mark = (Integer) in.read();
        for (int held = (Integer) in.read(); held > 0; held--) {
            thread.held.add((HeapObject) in.read());
        }
        while (in.tokens.hasNext()) {
            Frame frame = new Frame((GuestMethod) in.read());
            frame.pc = (Integer) in.read();
            frame.monitor = in.read();
            BitSet live = frame.code.liveLocals(frame.pc);
            for (int local = live.nextSetBit(0); local >= 0; local = live.nextSetBit(local + 1)) {
                frame.locals[local] = in.read();
            }
            for (int depth = (Integer) in.read(); depth > 0; depth--) {
                frame.push(in.read());
            }
            thread.frames.add(frame);
        }
        return thread;
    }

    static int markOf(List<Object> tokens) {
        return (Integer) tokens.get(1);
    }

    private static final class Writer {
        final List<Object> tokens = new ArrayList<>(96);
        final List<Integer> references = new ArrayList<>();
        private final IdentityHashMap<HeapObject, Object> seen = new IdentityHashMap<>(8);
        private final Deque<Object> pending = new ArrayDeque<>();
        private int confined;

        void write(Object first) {
            pending.push(first);
            while (!pending.isEmpty()) {
                writeOne(pending.pop());
            }
        }

        private void writeOne(Object value) {
            if (!(value instanceof HeapObject object) || object.place == Place.PINNED) {
                tokens.add(value);
            } else if (seen.containsKey(object)) {
                tokens.add(seen.get(object));
            } else if (object.place == Place.SHARED) {
                Shared token = new Shared(references.size());
                references.add(object.number);
                seen.put(object, token);
                tokens.add(token);
            } else {
                if (confined == MAX_CONFINED_OBJECTS) {
                    throw new Unsupported("a thread that keeps over " + MAX_CONFINED_OBJECTS + " objects to itself");
                }
                seen.put(object, new Again(confined++));
                tokens.add(new Confined(object.loadedType(), object.loadedSlots().length));
                Object[] slots = object.loadedSlots();
                for (int slot = slots.length - 1; slot >= 0; slot--) {
                    pending.push(slots[slot]);
                }
            }
        }
    }

    /** A slot whose value is still to be read. */
    private static final class Hole {
        final Object[] slots;
        final int slot;

        Hole(Object[] slots, int slot) {
            this.slots = slots;
            this.slot = slot;
        }
    }

    private static final class Reader {
        final Iterator<Object> tokens;
        private final Heap heap;
        private final int firstBinding;
        private final List<HeapObject> confined = new ArrayList<>();
        private final Deque<Hole> unfilled = new ArrayDeque<>();

        Reader(Iterator<Object> tokens, Heap heap, int firstBinding) {
            this.tokens = tokens;
            this.heap = heap;
            this.firstBinding = firstBinding;
        }

        /** A value, with all the confined objects that it leads to. */
        Object read() {
            Object value = readOne();
            while (!unfilled.isEmpty()) {
                Hole hole = unfilled.pop();
                hole.slots[hole.slot] = readOne();
            }
            return value;
        }

        private Object readOne() {
            Object token = tokens.next();
            if (token instanceof Shared shared) {
                return heap.bind(firstBinding + shared.index());
            }
            if (token instanceof Again again) {
                return confined.get(again.index());
            }
            if (token instanceof Confined header) {
                Object[] slots = new Object[header.slots()];
                HeapObject object = heap.allocate(header.type(), slots);
                confined.add(object);
                for (int slot = slots.length - 1; slot >= 0; slot--) {
                    unfilled.push(new Hole(slots, slot));
                }
                return object;
            }
            return token;
        }
    }
}
