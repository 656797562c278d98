package dev.mecs.runtime.net;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** What other threads leave for a room to do before a tick. Each errand is either run or declined, once. */
final class Errands {
    private record Errand(BooleanSupplier ready, Runnable action, Runnable ifClosed) {}

    private final Queue<Errand> waiting = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    void add(Runnable action) {
        add(() -> true, action, () -> {});
    }

    void add(BooleanSupplier ready, Runnable action, Runnable ifClosed) {
        waiting.add(new Errand(ready, action, ifClosed));
        if (closed) {
            close();
        }
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Runs those that are ready, in order, for as long as the room goes on. Only the room's thread calls it. */
    void run(BooleanSupplier goesOn) {
        for (Errand errand : List.copyOf(waiting)) {
            if (!goesOn.getAsBoolean()) return;
            // A room that hung may be closed by another thread meanwhile, and only one of the two gets the errand.
            if (errand.ready.getAsBoolean() && waiting.remove(errand)) {
                errand.action.run();
            }
        }
    }

    /** Declines all that are waiting, or are added later. */
    void close() {
        closed = true;
        for (Errand errand = waiting.poll(); errand != null; errand = waiting.poll()) {
            errand.ifClosed.run();
        }
    }
}
