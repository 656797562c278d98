package dev.mecs.runtime.internal.concurrent;

import dev.mecs.runtime.internal.memory.LongList;
import java.util.concurrent.Executor;

/**
 * Runs numbered jobs on the caller's thread and on helper threads from a pool. Each thread at work has a worker number
 * of its own, and the caller's is 0.
 *
 * <p>The caller waits only for jobs that have begun, so a pool that is busy, or refuses, delays nothing.
 */
public final class WorkerGroup {
    /** A job, which must not throw. */
    public interface Work {
        void run(int job, int worker);
    }

    private static final int NO_JOB = -1;
    private static final int SPINS = 2000;

    private final Executor pool;
    private final Work work;
    private final Runnable helper = this::help;
    private final LongList freeWorkers = new LongList();
    private int requested;
    private int jobs;
    private int nextJob;
    private volatile int unfinished;

    public WorkerGroup(int threads, Executor pool, Work work) {
        this.pool = pool;
        this.work = work;
        for (int worker = threads - 1; worker > 0; worker--) {
            freeWorkers.add(worker);
        }
    }

    public void run(int count) {
        for (int helpers = begin(count); helpers > 0; helpers--) {
            try {
                pool.execute(helper);
            } catch (Throwable refused) {
                // Jobs are on offer, so the caller must stay and finish them, whatever is wrong with the pool.
                cancelRequest();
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
        int wanted = Math.max(0, Math.min(count - 1, freeWorkers.size()) - requested);
        requested += wanted;
        return wanted;
    }

    private synchronized void cancelRequest() {
        requested--;
    }

    private void help() {
        int worker;
        synchronized (this) {
            requested--;
            if (freeWorkers.size() == 0) {
                return;
            }
            worker = (int) freeWorkers.removeLast();
        }
        workIn(worker);
    }

    private void workIn(int worker) {
        for (int job = claim(worker, false); job != NO_JOB; job = claim(worker, true)) {
            work.run(job, worker);
        }
    }

    /**
     * Takes the next job. If there is none, a helper's number is freed under the same lock, so that the next batch of
     * jobs can use it.
     */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock, and volatile for the caller's spin.
    private synchronized int claim(int worker, boolean finishedOne) {
        if (finishedOne && --unfinished == 0) {
            notifyAll();
        }
        if (nextJob < jobs) {
            return nextJob++;
        }
        if (worker != 0) {
            freeWorkers.add(worker);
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
