package dev.mecs.runtime.internal.memory;

import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Turns a full Java heap into a refusal that names {@code -Xmx}.
 *
 * <p>It is only for large allocations that are made before anything changes, so a refusal leaves the simulation whole.
 */
public final class Heap {
    /** Less is not worth a collection, and failing to get it harms no other thread that would not have failed too. */
    private static final long SMALL_BYTES = 1 << 20;

    private Heap() {}

    public static IllegalStateException noSpaceFor(String what, OutOfMemoryError cause) {
        return new IllegalStateException(
                "The heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB has no room for " + what
                        + ". Raise it with -Xmx.",
                cause);
    }

    /** Does work that changes nothing until it has succeeded, and whose garbage is free once it has failed. */
    public static <T> T refuseIfFull(String what, Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError full) {
            throw noSpaceFor(what, full);
        }
    }

    /** The refusal for a failure that {@link #isFull}, in the caller's own words. */
    public static IllegalStateException refusal(String what, Throwable failure) {
        return noSpaceFor(what, (OutOfMemoryError)
                (failure instanceof OutOfMemoryError ? failure : Objects.requireNonNull(failure.getCause())));
    }

    /** Whether a failure is a full heap, or the refusal of one. */
    public static boolean isFull(Throwable failure) {
        return failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError;
    }

    /**
     * Refuses bytes that clearly do not fit, before they are allocated. Filling the heap to find out would make other
     * threads fail too.
     */
    public static void checkSpace(long bytes, String what) {
        long needed = bytes + bytes / 8;
        if (bytes >= SMALL_BYTES && free() < needed && collect() && free() < needed) {
            throw noSpaceFor(what, new OutOfMemoryError(needed + " bytes are needed, and " + free() + " are free"));
        }
    }

    private static long free() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }

    /** Gives false if the JVM ignores the request, and garbage so still counts as used. */
    private static boolean collect() {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.refersTo(null);
    }
}
