package dev.mecs.runtime.internal.service;

/**
 * Tells a server whether a listener took a warning or left it to the interface's default method. Reflection cannot
 * tell, since an optimiser changes or removes an empty method.
 */
public final class IgnoredWarnings {
    private static final ThreadLocal<Boolean> IGNORED = ThreadLocal.withInitial(() -> false);

    private IgnoredWarnings() {}

    /** The default method calls this. */
    public static void ignore() {
        IGNORED.set(true);
    }

    /** Makes the call of a listener, and returns whether it did without the default method. */
    public static boolean isTaken(Runnable warning) {
        IGNORED.set(false);
        warning.run();
        return !IGNORED.get();
    }
}
