package org.poolproof.explorer.model;

import java.util.AbstractSet;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Items;
import org.poolproof.explorer.guest.Vm;

/**
 * {@code HashSet} of objects that have only their identity, which it iterates in every order. It is for a set that
 * threads never race on, but for its size.
 */
class HashSetModel<E> extends AbstractSet<E> {
    private Object[] members = Items.none();

    /** Apart from the members, since it may be read without their lock. */
    private int size;

    public HashSetModel() {}

    public HashSetModel(int capacity) {
        Vm.require(this, capacity >= 0);
    }

    private Object[] members(@Nullable Object concerning) {
        Vm.require(this, Vm.hasOnlyIdentity(concerning) && Vm.isStill(this));
        return members;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public Object[] toArray() {
        return super.toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return super.toArray(array);
    }

    @Override
    public boolean contains(@Nullable Object member) {
        return Items.indexOf(members(member), member) >= 0;
    }

    @Override
    public boolean add(E member) {
        Vm.require(this, member != null);
        if (contains(member)) {
            return false;
        }
        members = Vm.unordered(Items.with(members, member));
        size = members.length;
        return true;
    }

    @Override
    public boolean remove(@Nullable Object member) {
        Object[] before = members(member);
        int index = Items.indexOf(before, member);
        if (index >= 0) {
            members = Vm.unordered(Items.without(before, index));
            size = members.length;
        }
        return index >= 0;
    }

    @Override
    public void clear() {
        // An iterator could not tell that an empty set has been cleared.
        Vm.require(this, !isEmpty());
        members(null);
        members = Items.none();
        size = 0;
    }

    @Override
    public Iterator<E> iterator() {
        return new AnyOrder();
    }

    private final class AnyOrder implements Iterator<E> {
        private Object[] expected = members(null);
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
            Vm.require(HashSetModel.this, left.length == 1 || Vm.takes("HASH_CODE"));
            int index = Vm.choose(left.length);
            Object next = left[index];
            left = Vm.unordered(Items.without(left, index));
            last = next;
            return (E) next;
        }

        @Override
        public void remove() {
            if (last == null) {
                throw new IllegalStateException();
            }
            if (members != expected) {
                throw new ConcurrentModificationException();
            }
            HashSetModel.this.remove(last);
            last = null;
            expected = members;
        }
    }
}
