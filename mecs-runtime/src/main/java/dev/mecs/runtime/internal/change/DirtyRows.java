package dev.mecs.runtime.internal.change;

import java.util.Arrays;

/**
 * The rows of a table that have changed since they were last published. Marking a row does little more than set a bit.
 * Publishing then hands the whole set to each cursor that follows it, and clears it.
 */
public class DirtyRows extends RowSet {
    private static final ChangeCursor.Entry[] NONE = {};

    private ChangeCursor.Entry[] followers = NONE;
    private boolean queued;

    /** Has an entry of a cursor hear of these rows. */
    public void follow(ChangeCursor.Entry entry) {
        ChangeCursor.Entry[] more = Arrays.copyOf(followers, followers.length + 1);
        more[followers.length] = entry;
        followers = more;
    }

    public void unfollow(ChangeCursor<?> cursor) {
        int kept = 0;
        for (ChangeCursor.Entry follower : followers) {
            if (!follower.belongsTo(cursor)) followers[kept++] = follower;
        }
        if (kept < followers.length) {
            followers = Arrays.copyOf(followers, kept);
        }
    }

    /** Tells each follower that the table is gone. */
    public void dismissFollowers() {
        for (ChangeCursor.Entry follower : followers) {
            follower.tableGone();
        }
        followers = NONE;
    }

    public int followerCount() {
        return followers.length;
    }

    /** Whether more than one entry follows these rows. If a system writes them, one entry is that system's. */
    public final boolean isShared() {
        return followers.length > 1;
    }

    /** Returns true for the first call since the last flush, when the caller must list this set to be published. */
    public final boolean queueForPublishing() {
        if (queued) {
            return false;
        }
        queued = true;
        return true;
    }

    public final void flush(boolean tellFollowers) {
        if (tellFollowers) publish();
        else clear();
        queued = false;
    }

    /** Hands the rows to the followers at once, whether or not the set is listed. */
    public final void publish() {
        for (ChangeCursor.Entry follower : followers) {
            follower.deliver(this);
        }
        clear();
    }
}
