package dev.mecs.runtime.internal.concurrent;

import java.util.HashMap;
import java.util.Map;

/**
 * Refuses a wait for a simulation's lock that would never end, as when two rooms each call into the other. It records
 * which lock each thread is waiting for, and looks for a cycle before a thread starts to wait.
 */
final class DeadlockDetector {
    private static final Map<Thread, SimulationLock> BY_THREAD = new HashMap<>();

    private DeadlockDetector() {}

    /** A thread that is recorded here releases no lock before {@link #end}, so a cycle that is seen here is real. */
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
