package dev.mecs.runtime.internal.memory;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One value for each key, for as long as something else holds that value. A value may so refer to its key, and a reload
 * can still unload the classes of both.
 */
public final class WeakCache<K, V> {
    private final Map<K, WeakReference<V>> values = new WeakHashMap<>();

    public synchronized @Nullable V get(K key) {
        WeakReference<V> known = values.get(key);
        return known == null ? null : known.get();
    }

    /** Keeps the value, unless another thread has been faster. It gives the one that is kept. */
    public synchronized V putIfAbsent(K key, V value) {
        V known = get(key);
        if (known != null) return known;
        values.put(key, new WeakReference<>(value));
        return value;
    }
}
