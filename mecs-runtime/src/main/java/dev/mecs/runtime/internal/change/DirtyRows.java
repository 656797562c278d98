package dev.mecs.runtime.internal.change;

import java.util.ArrayList;
import java.util.List;

/**
 * The rows of a table that have changed since they were last published. Marking a row only sets a bit. Publishing then
 * hands the whole set to each cursor that follows it, and clears it.
 */
public class DirtyRows extends RowSet {
    private final List<ChangeCursor.Entry> followers = new ArrayList<>();
    private boolean queued;

    /** Adds the rows from {@code from} up to {@code to}. */
    public void addRange(int from, int to) {
        int row = from;
        while (row < to) {
            int inWord = Math.min(to - row, Long.SIZE - (row & (Long.SIZE - 1)));
            includeWord(row, -1L >>> -inWord << row);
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

    /** Returns true for the first call since the last flush, when the caller must list this set to be published. */
    public boolean queueForPublishing() {
        if (queued) {
            return false;
        }
        queued = true;
        return true;
    }

    public void flush(boolean tellFollowers) {
        for (int i = 0; tellFollowers && i < followers.size(); i++) {
            followers.get(i).deliver(this);
        }
        clear();
        queued = false;
    }
}
