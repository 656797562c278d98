package dev.mecs.runtime.internal.store;

import java.util.ArrayList;
import java.util.List;

/** The rows that changed in one respect, collected cheaply and then handed to all watchers at once. */
final class Changes {
    private final RowSet rows = new RowSet();
    private final List<Watcher> watchers = new ArrayList<>();
    private boolean waiting;

    RowSet rows() {
        return rows;
    }

    /** Adds the rows from {@code from} up to {@code to}. */
    void addRange(int from, int to) {
        int row = from;
        while (row < to) {
            int inWord = Math.min(to - row, Long.SIZE - (row & (Long.SIZE - 1)));
            rows.includeWord(row, -1L >>> -inWord << row);
            row += inWord;
        }
    }

    void watch(Watcher watcher) {
        watchers.add(watcher);
    }

    void unwatch(Watcher watcher) {
        watchers.remove(watcher);
    }

    /** Notes that there is something to flush. True for the first call since the last flush. */
    boolean startWaiting() {
        if (waiting) {
            return false;
        }
        waiting = true;
        return true;
    }

    void flush(boolean tellWatchers) {
        for (int i = 0; tellWatchers && i < watchers.size(); i++) {
            watchers.get(i).changed(rows);
        }
        rows.clear();
        waiting = false;
    }
}
