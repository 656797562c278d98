package dev.mecs.runtime.internal.concurrent;

import dev.mecs.runtime.internal.memory.LongList;
import java.util.concurrent.Executor;

/**
 * Shares numbered jobs between the caller and helpers from a pool. The caller works too and waits only for jobs that
 * have begun, so a pool that is busy, or refuses, delays nothing. Each thread at work has a lane of its own.
 */
public final class WorkerGroup {
    /** A job, which must not throw. */
    public interface Work {
        void run(int job, int lane);
    }

    private static final int NO_JOB = -1;
    private static final int SPINS = 2000;

    private final Executor pool;
    private final Work work;
    private final Runnable helper = this::help;
    private final LongList freeLanes = new LongList();
    private int invited;
    private int jobs;
    private int nextJob;
    private volatile int unfinished;

    public WorkerGroup(int threads, Executor pool, Work work) {
        this.pool = pool;
        this.work = work;
        for (int lane = threads - 1; lane > 0; lane--) {
            freeLanes.add(lane);
        }
    }

    public void run(int count) {
        for (int helpers = begin(count); helpers > 0; helpers--) {
            try {
                pool.execute(helper);
            } catch (Throwable refused) {
                // Jobs are on offer, so the caller must stay and finish them, whatever is wrong with the pool.
                uninvite();
            }
        }
        workIn(0);
        // The last jobs are short, and sleeping costs more than they do.
        for (int spin = 0; spin < SPINS && unfinished > 0; spin++) {
            Thread.onSpinWait();
        }
        awaitHelpers();
    }

    /** Offers the jobs, and says how many more helpers to ask for. Those still queued in the pool count. */
    private synchronized int begin(int count) {
        jobs = count;
        nextJob = 0;
        unfinished = count;
        int wanted = Math.max(0, Math.min(count - 1, freeLanes.size()) - invited);
        invited += wanted;
        return wanted;
    }

    private synchronized void uninvite() {
        invited--;
    }

    private void help() {
        int lane;
        synchronized (this) {
            invited--;
            if (freeLanes.size() == 0) {
                return;
            }
            lane = (int) freeLanes.removeLast();
        }
        workIn(lane);
    }

    private void workIn(int lane) {
        for (int job = claim(lane, false); job != NO_JOB; job = claim(lane, true)) {
            work.run(job, lane);
        }
    }

    /** The next job. If there is none a helper's lane is freed in the same breath, so that no later offer misses it. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock, and volatile for the caller's spin.
    private synchronized int claim(int lane, boolean finishedOne) {
        if (finishedOne && --unfinished == 0) {
            notifyAll();
        }
        if (nextJob < jobs) {
            return nextJob++;
        }
        if (lane != 0) {
            freeLanes.add(lane);
        }
        return NO_JOB;
    }

    // An interrupt must not end the wait, since helpers are still using the simulation's memory.
    private synchronized void awaitHelpers() {
        boolean interrupted = false;
        while (unfinished > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
