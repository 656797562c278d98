package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.spi.GameDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Collects a builder's resources and their fingerprints. Replacing one that has a fingerprint by one without throws.
 */
final class GivenResources {
    private final GameDescriptor game;
    private final Map<Class<?>, Object> values = new HashMap<>();
    private final SortedMap<String, String> fingerprints = new TreeMap<>();

    GivenResources(GameDescriptor game) {
        this.game = game;
    }

    /** Giving the same value again keeps its fingerprint. A different value must come with its own. */
    <T> void put(Class<T> type, T value, @Nullable String fingerprint) {
        String name = game.resourceName(Preconditions.checkNotNull(type, "A resource's type"));
        T checked = type.cast(Preconditions.checkNotNull(value, "The resource " + type.getSimpleName()));
        if (fingerprint != null) {
            fingerprints.put(name, fingerprint);
        } else if (fingerprints.containsKey(name) && !value.equals(values.get(type))) {
            throw new IllegalArgumentException(
                    "The resource " + type.getSimpleName() + " has the fingerprint \"" + fingerprints.get(name)
                            + "\", and would be replaced by one without. Give that a fingerprint too.");
        }
        values.put(type, checked);
    }

    void putAll(GivenResources other) {
        values.putAll(other.values);
        fingerprints.putAll(other.fingerprints);
    }

    /** The same for another version of the game, whose classes differ. */
    void putAllConverted(GivenResources other, BiFunction<Class<?>, Object, Map.Entry<Class<?>, Object>> convert) {
        for (Map.Entry<Class<?>, Object> given : other.values.entrySet()) {
            Map.Entry<Class<?>, Object> converted = convert.apply(given.getKey(), given.getValue());
            values.put(converted.getKey(), converted.getValue());
        }
        fingerprints.putAll(other.fingerprints);
    }

    Map<Class<?>, Object> values() {
        return Map.copyOf(values);
    }

    /** By the names that the resources' classes had when they were compiled. */
    SortedMap<String, String> fingerprints() {
        return new TreeMap<>(fingerprints);
    }
}
