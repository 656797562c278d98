package dev.mecs.runtime.internal.net.quic;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that tick rooms. A tick cannot be interrupted, so for each thread that a slow or hung room holds, the
 * pool gets another. The operating system then shares the cores out, and the other rooms keep their time.
 */
final class Workers implements AutoCloseable {
    private static final long STUCK_NANOS = 10_000_000;
    private static final long CHECK_NANOS = 5_000_000;
    private static final long SHRINK_NANOS = 2_000_000_000;
    private static final int MAX_EXTRA = 64;

    private final Set<Worker> live = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor pool;
    private final int size;

    Workers(int size) {
        this.size = size;
        AtomicInteger count = new AtomicInteger();
        pool = new ScheduledThreadPoolExecutor(
                size,
                task -> new Worker(task, "mecs-room-" + count.incrementAndGet()),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        pool.setKeepAliveTime(1, TimeUnit.SECONDS);
        threads("mecs-watchdog", true).newThread(this::watch).start();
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
        pool.schedule(() -> ((Worker) Thread.currentThread()).runWatched(task), delayNanos, TimeUnit.NANOSECONDS);
    }

    private void watch() {
        int extra = 0;
        long needed = 0;
        while (!pool.isShutdown()) {
            LockSupport.parkNanos(CHECK_NANOS);
            long now = System.nanoTime();
            int stuck = 0;
            for (Worker worker : live) {
                stuck += worker.busy && now - worker.since > STUCK_NANOS ? 1 : 0;
            }
            // A slow room is between two ticks now and then, so the pool shrinks only after a while.
            if (stuck >= extra || now - needed > SHRINK_NANOS) {
                extra = Math.min(stuck, MAX_EXTRA);
                needed = now;
                if (pool.getCorePoolSize() != size + extra) pool.setCorePoolSize(size + extra);
            }
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    /** A daemon, so that a hung room cannot keep the process alive. */
    private final class Worker extends Thread {
        private volatile long since;
        private volatile boolean busy;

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

        void runWatched(Runnable task) {
            since = System.nanoTime();
            busy = true;
            try {
                task.run();
            } finally {
                busy = false;
            }
        }
    }
}
