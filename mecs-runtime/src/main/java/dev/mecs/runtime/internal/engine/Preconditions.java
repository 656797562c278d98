package dev.mecs.runtime.internal.engine;

import org.jspecify.annotations.Nullable;

/** Checks arguments of the public API, with messages that say what to give instead. */
public final class Preconditions {
    static final long DEFAULT_MEMORY_LIMIT = 4L << 30;

    private Preconditions() {}

    public static <T> T checkNotNull(@Nullable T value, String what) {
        if (value == null) {
            throw new IllegalArgumentException(what + " is null. Give a value.");
        }
        return value;
    }

    static long memoryLimit(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException(
                    "A memory limit of " + bytes + " bytes holds nothing. Give a positive one.");
        }
        return bytes;
    }

    /** Casts an object that a user gave to the one implementation of its interface. */
    static <T> T checkInstance(Object given, Class<T> implementation) {
        if (!implementation.isInstance(given)) {
            throw new IllegalArgumentException(
                    given + " was not made by MECS. Start from Simulation.builder or View.builder.");
        }
        return implementation.cast(given);
    }
}
