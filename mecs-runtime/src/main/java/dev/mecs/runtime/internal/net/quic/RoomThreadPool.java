package dev.mecs.runtime.internal.net.quic;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that tick rooms. A tick cannot be interrupted, so the pool adds a thread for each one that a slow or hung
 * room holds. The operating system then shares out the cores, and the other rooms stay on time.
 *
 * <p>A thread that only waits for a core is not replaced. Each one added for it would make the others wait longer,
 * until they crowd out the network's thread and the JIT.
 */
final class RoomThreadPool implements AutoCloseable {
    private static final long CHECK_NANOS = 5_000_000;
    private static final int SUSPECT_CHECKS = 2;
    private static final int STUCK_CHECKS = 20;
    private static final long SHRINK_NANOS = 2_000_000_000;
    private static final int MAX_EXTRA = 64;

    private final Set<Worker> live = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor pool;
    private final int size;
    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();

    RoomThreadPool(int size) {
        this.size = size;
        AtomicInteger count = new AtomicInteger();
        pool = new ScheduledThreadPoolExecutor(
                size,
                task -> new Worker(task, "mecs-room-" + count.incrementAndGet()),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        threads("mecs-watchdog", true).newThread(this::monitor).start();
    }

    static ThreadFactory threads(String name, boolean daemon) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(daemon);
            return thread;
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Tasks keep their own failures.
    void schedule(Runnable task, long delayNanos) {
        pool.schedule(() -> ((Worker) Thread.currentThread()).runMonitored(task), delayNanos, TimeUnit.NANOSECONDS);
    }

    private void monitor() {
        int extra = 0;
        long needed = 0;
        while (!pool.isShutdown()) {
            LockSupport.parkNanos(CHECK_NANOS);
            long now = System.nanoTime();
            int stuck = 0;
            for (Worker worker : live) {
                stuck += worker.check() ? 1 : 0;
            }
            // A slow room is between two ticks now and then, so the pool shrinks only after a while.
            if (stuck >= extra || now - needed > SHRINK_NANOS) {
                extra = Math.min(stuck, MAX_EXTRA);
                needed = now;
                resize(size + extra);
            }
        }
    }

    /** Busy threads leave only if they are above the maximum, which may never be under the core size. */
    private void resize(int threads) {
        if (threads > pool.getCorePoolSize()) {
            pool.setMaximumPoolSize(threads);
            pool.setCorePoolSize(threads);
        } else if (threads < pool.getCorePoolSize()) {
            pool.setCorePoolSize(threads);
            pool.setMaximumPoolSize(threads);
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    /** A daemon, so that a hung room cannot keep the process alive. */
    private final class Worker extends Thread {
        /** Counts the starts and ends of tasks, so it is odd during one. */
        private final AtomicLong progress = new AtomicLong();

        // Only the monitor thread uses these. It counts checks and not time, since a GC pause stops it along with the
        // workers.
        private long seen;
        private long checksOfTask;
        private long processorNanosWhenSeen;

        Worker(Runnable task, String name) {
            super(task, name);
            setDaemon(true);
        }

        @Override
        public void run() {
            live.add(this);
            try {
                super.run();
            } finally {
                live.remove(this);
            }
        }

        void runMonitored(Runnable task) {
            progress.incrementAndGet();
            try {
                task.run();
            } finally {
                progress.incrementAndGet();
            }
        }

        /**
         * Whether one task has kept this thread busy or blocked for several checks. A native call looks like neither,
         * so it counts only after more checks.
         */
        boolean check() {
            long now = progress.get();
            checksOfTask = now == seen && now % 2 == 1 ? checksOfTask + 1 : 0;
            seen = now;
            if (checksOfTask == 1) processorNanosWhenSeen = processorNanos();
            return checksOfTask >= SUSPECT_CHECKS
                    && (checksOfTask >= STUCK_CHECKS
                            || getState() != State.RUNNABLE
                            || processorNanos() - processorNanosWhenSeen >= CHECK_NANOS);
        }

        private long processorNanos() {
            return clocks.isThreadCpuTimeSupported() ? clocks.getThreadCpuTime(getId()) : 0;
        }
    }
}
