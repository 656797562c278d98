package dev.mecs.runtime.internal.store;

import java.util.HashMap;
import java.util.Map;

/** Which {@link Guard} each thread is waiting for, so that the wait that would close a circle is refused. */
final class Waits {
    private static final Map<Long, Guard> BY_THREAD = new HashMap<>();

    private Waits() {}

    /** A listed thread lets go of nothing before {@link #end}, so a circle that is seen here is real. */
    static synchronized void begin(Guard wanted) {
        Guard next = wanted;
        // Bounded, since a thread that has just got its turn seems to wait for itself.
        for (int steps = BY_THREAD.size(); next != null && steps >= 0; steps--) {
            if (next.isHeld()) {
                throw new IllegalStateException("This call would wait for ever: the thread that has that simulation is"
                        + " waiting for one that this thread has. Between rooms, use submit, which never waits.");
            }
            next = BY_THREAD.get(next.holder());
        }
        BY_THREAD.put(Thread.currentThread().getId(), wanted);
    }

    static synchronized void end() {
        BY_THREAD.remove(Thread.currentThread().getId());
    }
}
