package org.poolproof.checker.explore.model;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;

/** {@code ConcurrentHashMap}, with indivisible methods. An iterator goes through the entries as they were, oldest first. */
class ConcurrentHashMapModel<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {
    private Object[] keys = Items.none();
    private Object[] values = Items.none();

    public ConcurrentHashMapModel() {}

    public ConcurrentHashMapModel(int capacity) {}

    public static <K> KeySetViewModel<K> newKeySet() {
        return new KeySetViewModel<>(new ConcurrentHashMapModel<K, Boolean>(), true);
    }

    @Atomic
    @SuppressWarnings("unchecked") // Only store stores a value.
    private @Nullable V find(Object key) {
        int index = Items.indexOf(keys, Objects.requireNonNull(key));
        return index < 0 ? null : (V) values[index];
    }

    /** Removes the entry if {@code value} is null. Returns the earlier value. */
    @Atomic
    private @Nullable V store(Object key, @Nullable V value) {
        V earlier = find(key);
        if (earlier != null) {
            int index = Items.indexOf(keys, key);
            keys = Items.without(keys, index);
            values = Items.without(values, index);
        }
        if (value != null) {
            keys = Items.with(keys, key);
            values = Items.with(values, value);
        }
        return earlier;
    }

    @Override
    public @Nullable V get(Object key) {
        return find(key);
    }

    @Override
    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    @Override
    public @Nullable V put(K key, V value) {
        return store(key, Objects.requireNonNull(value));
    }

    @Override
    public @Nullable V remove(Object key) {
        return store(key, null);
    }

    @Override
    @Atomic
    public @Nullable V putIfAbsent(K key, V value) {
        V present = find(key);
        return present != null ? present : store(key, Objects.requireNonNull(value));
    }

    @Override
    @Atomic
    public boolean remove(Object key, Object value) {
        return value.equals(find(key)) && store(key, null) != null;
    }

    @Override
    @Atomic
    public boolean replace(K key, V expected, V value) {
        return expected.equals(find(key)) && store(key, Objects.requireNonNull(value)) != null;
    }

    @Override
    @Atomic
    public @Nullable V replace(K key, V value) {
        return find(key) == null ? null : store(key, Objects.requireNonNull(value));
    }

    @Override
    @Atomic
    public @Nullable V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
        V value = find(key);
        if (value == null) {
            value = maker.apply(key);
            store(key, value);
        }
        return value;
    }

    @Override
    @Atomic
    public @Nullable V compute(K key, BiFunction<? super K, ? super @Nullable V, ? extends @Nullable V> change) {
        V value = change.apply(key, find(key));
        store(key, value);
        return value;
    }

    @Override
    public @Nullable V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends @Nullable V> change) {
        return compute(key, (same, present) -> present == null ? null : change.apply(key, present));
    }

    @Override
    public @Nullable V merge(K key, V value, BiFunction<? super V, ? super V, ? extends @Nullable V> join) {
        return compute(key, (same, present) -> present == null ? value : join.apply(present, value));
    }

    @Override
    @Atomic
    public int size() {
        return keys.length;
    }

    @Override
    @Atomic
    public void clear() {
        keys = Items.none();
        values = Items.none();
    }

    @Override
    public KeySetViewModel<K> keySet() {
        return new KeySetViewModel<>(this, null);
    }

    @Atomic
    @SuppressWarnings("unchecked") // Only store stores an entry.
    private List<Map.Entry<K, V>> snapshot() {
        List<Map.Entry<K, V>> entries = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            entries.add(new SimpleImmutableEntry<>((K) keys[i], (V) values[i]));
        }
        return entries;
    }

    @Override
    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return ConcurrentHashMapModel.this.size();
            }

            @Override
            public Iterator<Map.Entry<K, V>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Map.Entry<K, V>> {
        private final List<Map.Entry<K, V>> seen = snapshot();
        private int next;

        @Override
        public boolean hasNext() {
            return next < seen.size();
        }

        @Override
        public Map.Entry<K, V> next() {
            return seen.get(next++);
        }

        @Override
        public void remove() {
            store(seen.get(next - 1).getKey(), null);
        }
    }
}
