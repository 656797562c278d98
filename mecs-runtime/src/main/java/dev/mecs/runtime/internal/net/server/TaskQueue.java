package dev.mecs.runtime.internal.net.server;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/**
 * The tasks that other threads hand to a room, which runs them before its next tick. Each task is either run or
 * declined, exactly once.
 */
final class TaskQueue {
    private record Task(BooleanSupplier ready, Runnable action, Runnable ifClosed) {}

    private final Queue<Task> waiting = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    void add(Runnable action) {
        add(() -> true, action, () -> {});
    }

    void add(BooleanSupplier ready, Runnable action, Runnable ifClosed) {
        waiting.add(new Task(ready, action, ifClosed));
        if (closed) {
            close();
        }
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Runs those that are ready, in order, for as long as the room goes on. Only the room's thread calls it. */
    void run(BooleanSupplier goesOn) {
        for (Task task : List.copyOf(waiting)) {
            if (!goesOn.getAsBoolean()) return;
            // A room that hung may be closed by another thread meanwhile, and only one of the two gets the task.
            if (task.ready.getAsBoolean() && waiting.remove(task)) {
                task.action.run();
            }
        }
    }

    /** Declines all that are waiting, or are added later. */
    void close() {
        closed = true;
        for (Task task = waiting.poll(); task != null; task = waiting.poll()) {
            task.ifClosed.run();
        }
    }
}
