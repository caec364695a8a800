package org.poolproof.checker.explore.model;

import java.util.AbstractSet;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Vm;

/**
 * {@code HashSet}, which iterates in every order. Like the real one it is not indivisible: without a lock, updates are
 * lost and iterators fail.
 */
class HashSetModel<E> extends AbstractSet<E> {
    private Object[] members = Items.none();

    public HashSetModel() {}

    public HashSetModel(int capacity) {}

    public HashSetModel(Collection<? extends E> initial) {
        for (E member : initial) {
            insert(member);
        }
    }

    /** A copy that keeps its order even if an {@code equals} lets other threads run. */
    private Object[] inSomeOrder() {
        return Vm.sealed(members);
    }

    @Override
    public int size() {
        return members.length;
    }

    @Override
    public boolean contains(@Nullable Object member) {
        return Items.indexOf(inSomeOrder(), member) >= 0;
    }

    @Override
    public boolean add(E member) {
        return insert(member);
    }

    private boolean insert(E member) {
        if (Items.indexOf(inSomeOrder(), member) >= 0) {
            return false;
        }
        members = Vm.unordered(Items.with(members, member));
        return true;
    }

    @Override
    public boolean remove(@Nullable Object member) {
        Object[] before = inSomeOrder();
        int index = Items.indexOf(before, member);
        if (index >= 0) {
            members = Vm.unordered(Items.without(before, index));
        }
        return index >= 0;
    }

    @Override
    public void clear() {
        members = Items.none();
    }

    @Override
    public Iterator<E> iterator() {
        return new AnyOrder();
    }

    private final class AnyOrder implements Iterator<E> {
        private Object[] expected = members;
        private Object[] left = expected;
        private @Nullable Object last;

        @Override
        public boolean hasNext() {
            return left.length > 0;
        }

        @Override
        @SuppressWarnings("unchecked") // Only add stores a member.
        public E next() {
            if (members != expected) {
                throw new ConcurrentModificationException();
            }
            if (left.length == 0) {
                throw new NoSuchElementException();
            }
            int index = Vm.choose(left.length);
            Object next = left[index];
            left = Vm.unordered(Items.without(left, index));
            last = next;
            return (E) next;
        }

        @Override
        public void remove() {
            if (!HashSetModel.this.remove(last)) {
                throw new IllegalStateException();
            }
            expected = members;
        }
    }
}
