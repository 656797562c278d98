package dev.mecs.runtime.internal.memory;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/**
 * One value for each key, for as long as something else holds that value. A value may so refer to its key, and a reload
 * can still unload the classes of both.
 */
public final class WeakCache<K, V> {
    private final Map<K, WeakReference<V>> values = new WeakHashMap<>();
    private final Function<K, V> maker;

    public WeakCache(Function<K, V> maker) {
        this.maker = maker;
    }

    public synchronized V get(K key) {
        WeakReference<V> known = values.get(key);
        V value = known == null ? null : known.get();
        if (value == null) {
            value = maker.apply(key);
            values.put(key, new WeakReference<>(value));
        }
        return value;
    }
}
