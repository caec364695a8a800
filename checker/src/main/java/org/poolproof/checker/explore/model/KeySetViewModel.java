package org.poolproof.checker.explore.model;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** {@code ConcurrentHashMap.KeySetView}. */
final class KeySetViewModel<K> extends AbstractSet<K> {
    private final ConcurrentMap<K, Object> map;
    private final @Nullable Object mapped;

    /** {@code mapped} is the value of each key that is added; with null, none can be. */
    @SuppressWarnings("unchecked") // The only value that is put is the map's own kind.
    <V> KeySetViewModel(ConcurrentMap<K, V> map, @Nullable V mapped) {
        this.map = (ConcurrentMap<K, Object>) map;
        this.mapped = mapped;
    }

    @Override
    public boolean add(K key) {
        if (mapped == null) {
            throw new UnsupportedOperationException();
        }
        return map.putIfAbsent(key, mapped) == null;
    }

    @Override
    public boolean remove(Object key) {
        return map.remove(key) != null;
    }

    @Override
    public boolean contains(Object key) {
        return map.containsKey(key);
    }

    @Override
    public int size() {
        return map.size();
    }

    @Override
    public Iterator<K> iterator() {
        Iterator<Map.Entry<K, Object>> entries = map.entrySet().iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public K next() {
                return entries.next().getKey();
            }

            @Override
            public void remove() {
                entries.remove();
            }
        };
    }
}
