package dev.mecs.runtime.internal.change;

import java.util.ArrayList;
import java.util.List;

/** The rows that changed in one respect, collected cheaply and then handed to all watchers at once. */
public final class DirtyRows {
    private final RowSet rows = new RowSet();
    private final List<ChangeCursor.Entry> followers = new ArrayList<>();
    private boolean waiting;

    public RowSet rows() {
        return rows;
    }

    /** Adds the rows from {@code from} up to {@code to}. */
    public void addRange(int from, int to) {
        int row = from;
        while (row < to) {
            int inWord = Math.min(to - row, Long.SIZE - (row & (Long.SIZE - 1)));
            rows.includeWord(row, -1L >>> -inWord << row);
            row += inWord;
        }
    }

    /** Has an entry of a cursor hear of these rows. */
    public void follow(ChangeCursor.Entry entry) {
        followers.add(entry);
    }

    public void unfollow(ChangeCursor<?> cursor) {
        followers.removeIf(entry -> entry.belongsTo(cursor));
    }

    public int followerCount() {
        return followers.size();
    }

    /** Notes that there is something to flush. True for the first call since the last flush. */
    public boolean startWaiting() {
        if (waiting) {
            return false;
        }
        waiting = true;
        return true;
    }

    public void flush(boolean tellFollowers) {
        for (int i = 0; tellFollowers && i < followers.size(); i++) {
            followers.get(i).deliver(rows);
        }
        rows.clear();
        waiting = false;
    }
}
