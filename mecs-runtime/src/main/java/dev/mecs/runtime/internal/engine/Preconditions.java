package dev.mecs.runtime.internal.engine;

import org.jspecify.annotations.Nullable;

/** The checks that the builders of simulations, views, servers and clients share. */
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

    /** Something that a user gave, as the one implementation of its interface. */
    static <T> T checkInstance(Object given, Class<T> implementation) {
        if (!implementation.isInstance(given)) {
            throw new IllegalArgumentException(
                    given + " was not made by MECS. Start from Simulation.builder or View.builder.");
        }
        return implementation.cast(given);
    }
}
