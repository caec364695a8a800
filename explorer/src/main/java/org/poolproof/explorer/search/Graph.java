package org.poolproof.explorer.search;

import java.util.Arrays;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Part;
import org.poolproof.explorer.vm.ShapeTable;

/** One state, unpacked: objects and threads, each a shape and a run of references to objects. Roots come first. */
final class Graph {
    /** The most objects in a state, so that a reference takes one byte. */
    static final int MAX_OBJECTS = 250;

    /** Room for a step's new objects before garbage is dropped. */
    static final int CAPACITY = 1024;

    final ShapeTable objectShapes;
    final ShapeTable threadShapes;
    final int roots;
    int objects;
    final int[] shape = new int[CAPACITY];
    final int[] firstReference = new int[CAPACITY];
    int threads;
    final int[] threadShape = new int[Exploration.MAX_THREADS];
    final int[] threadFirstReference = new int[Exploration.MAX_THREADS];
    int[] references = new int[ByteTable.MAX_LENGTH / 2];
    int referenceCount;

    Graph(Machine machine) {
        objectShapes = machine.objectShapes();
        threadShapes = machine.threadShapes();
        roots = machine.rootCount();
        objects = roots;
    }

    /** Becomes {@code source} after {@code thread}'s step. {@code objectOf} gives the object behind each binding. */
    void become(Graph source, int thread, Effect effect, int[] objectOf) {
        int old = source.objects;
        objects = old + effect.created;
        threads = source.threads;
        if (objects > CAPACITY) {
            throw tooManyObjects();
        }
        // The source's references stay as they are, and the step's go behind them.
        references = source.references;
        referenceCount = source.referenceCount;
        System.arraycopy(source.shape, 0, shape, 0, old);
        System.arraycopy(source.firstReference, 0, firstReference, 0, old);
        for (int i = 0; i < threads; i++) {
            threadShape[i] = source.threadShape[i];
            threadFirstReference[i] = source.threadFirstReference[i];
        }
        for (Part part : effect.objects) {
            int object = part.binding < 0 ? old + ~part.binding : objectOf[part.binding];
            shape[object] = part.shape;
            firstReference[object] = append(part, objectOf, old);
        }
        if (effect.ends && thread >= 0) {
            remove(thread);
        }
        for (int i = 0; i < effect.threads.length; i++) {
            int position = i == 0 && !effect.ends ? thread : threads++;
            if (position == Exploration.MAX_THREADS) {
                throw new LimitReached("over " + Exploration.MAX_THREADS + " threads are alive at once");
            }
            threadShape[position] = effect.threads[i].shape;
            threadFirstReference[position] = append(effect.threads[i], objectOf, old);
        }
    }

    static LimitReached tooManyObjects() {
        return new LimitReached("the heap grows past " + MAX_OBJECTS + " objects that threads share");
    }

    /** Gives {@code thread} another shape, and the references that begin at {@code source[first]}. */
    void replace(int thread, int newShape, int[] source, int first) {
        int arity = threadShapes.arity(newShape);
        if (referenceCount + arity > references.length) {
            throw tooManyObjects();
        }
        threadShape[thread] = newShape;
        threadFirstReference[thread] = referenceCount;
        for (int i = 0; i < arity; i++) {
            references[referenceCount++] = source[first + i];
        }
    }

    /** Leaves {@code object} only its references with these indexes. */
    void keepReferences(int object, int[] indexes) {
        if (referenceCount + indexes.length > references.length) {
            throw tooManyObjects();
        }
        int old = firstReference[object];
        firstReference[object] = referenceCount;
        for (int index : indexes) {
            references[referenceCount++] = references[old + index];
        }
    }

    void remove(int thread) {
        threads--;
        System.arraycopy(threadShape, thread + 1, threadShape, thread, threads - thread);
        System.arraycopy(threadFirstReference, thread + 1, threadFirstReference, thread, threads - thread);
    }

    private int append(Part part, int[] objectOf, int firstNew) {
        int first = referenceCount;
        if (first + part.references.length > references.length) {
            throw tooManyObjects();
        }
        for (int binding : part.references) {
            references[referenceCount++] = binding < 0 ? firstNew + ~binding : objectOf[binding];
        }
        return first;
    }

    int[] threadShapes() {
        return Arrays.copyOf(threadShape, threads);
    }
}
