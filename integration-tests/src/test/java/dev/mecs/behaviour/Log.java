package dev.mecs.behaviour;

import java.util.ArrayList;
import java.util.List;

/**
 * Shows a test which calls were made. Games take it as a resource and write to it, which a real game must not do. A
 * system that does is never skipped.
 */
public final class Log {
    private final List<Object> entries = new ArrayList<>();

    @SuppressWarnings("MECS008")
    public synchronized void add(Object entry) {
        entries.add(entry);
    }

    /** The entries since the last call. */
    public synchronized List<Object> take() {
        List<Object> taken = new ArrayList<>(entries);
        entries.clear();
        return taken;
    }
}
