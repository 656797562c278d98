package dev.mecs.runtime.internal.concurrent;

import java.util.HashMap;
import java.util.Map;

/** Which {@link SimulationLock} each thread is waiting for, so that the wait that would close a circle is refused. */
final class DeadlockDetector {
    private static final Map<Thread, SimulationLock> BY_THREAD = new HashMap<>();

    private DeadlockDetector() {}

    /** A listed thread lets go of nothing before {@link #end}, so a circle that is seen here is real. */
    static synchronized void begin(SimulationLock wanted) {
        SimulationLock next = wanted;
        // Bounded, since a thread that has just got its turn seems to wait for itself.
        for (int steps = BY_THREAD.size(); next != null && steps >= 0; steps--) {
            if (next.isHeld()) {
                throw new IllegalStateException("This call would wait for ever: the thread that has that simulation is"
                        + " waiting for one that this thread has. Between rooms, use submit, which never waits.");
            }
            next = BY_THREAD.get(next.holder());
        }
        BY_THREAD.put(Thread.currentThread(), wanted);
    }

    static synchronized void end() {
        BY_THREAD.remove(Thread.currentThread());
    }
}
