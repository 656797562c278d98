package dev.mecs.runtime.internal.memory;

/**
 * A full heap as a limit like the others. It is only for a large allocation that is made before anything changes, so
 * that the refusal leaves the simulation whole.
 */
public final class Heap {
    private Heap() {}

    public static IllegalStateException noRoomFor(String what, OutOfMemoryError cause) {
        return new IllegalStateException(
                "The heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB has no room for " + what
                        + ". Raise it with -Xmx.",
                cause);
    }
}
