package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.PendingFrames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds delayed loopbacks until their tick, at no cost to the ticks in between. It is a hash table from a tick to its
 * frames, whose buckets are reused.
 *
 * <p>A bucket only grows until it is taken. So a checkpoint needs just the earlier sizes of those that have changed,
 * and that the taken ones are not reused yet.
 */
public final class TimerQueue {
    // A reused bucket keeps its array, so in time each would be as large as the largest burst. Buckets are reused only
    // while their arrays take at most this many times the most that has waited at once.
    private static final int MAX_SLACK = 8;

    private static final class Bucket {
        final FrameBuffer frames = new FrameBuffer();
        long due;
        // Its place among the buckets that have changed since the checkpoint, or -1, and what has happened to it.
        int changedIndex = -1;
        int keptSize;
        boolean taken;

        @Nullable
        Bucket next;
    }

    private @Nullable Bucket[] table = new Bucket[8];
    private @Nullable Bucket spare;
    // Null while there is no checkpoint.
    private @Nullable List<Bucket> changed;
    private int count;
    private long bytes;
    private long peakBytes;
    private long arrayBytes;

    /** Adds the frame after those that are already due in that tick. */
    public void add(long due, FrameRef frame) {
        int length = frame.end() - frame.position();
        if (bytes + length > FrameBuffer.MAX_SIZE) {
            throw new IllegalStateException("More than " + (FrameBuffer.MAX_SIZE >> 20)
                    + " MiB of delayed loopbacks are waiting. Queue fewer, or with shorter delays.");
        }
        Bucket known = find(due);
        Bucket bucket = known != null ? known : open(due);
        noteChange(bucket);
        FrameBuffer frames = bucket.frames;
        int before = frames.array().length;
        frames.append(frame.buffer(), frame.position(), frame.end());
        arrayBytes += frames.array().length - before;
        bytes += length;
    }

    /** Moves the frames that are due in this tick to {@code out}. */
    public void take(long tick, FrameBuffer out) {
        Bucket bucket = count == 0 ? null : find(tick);
        if (bucket != null) {
            out.append(bucket.frames);
            noteChange(bucket);
            unlink(bucket);
            if (changed != null && bucket.keptSize > 0) {
                bucket.taken = true;
            } else {
                forgetChange(bucket);
                release(bucket);
            }
        }
    }

    private @Nullable Bucket find(long due) {
        Bucket bucket = table[slot(due)];
        while (bucket != null && bucket.due != due) {
            bucket = bucket.next;
        }
        return bucket;
    }

    private void unlink(Bucket bucket) {
        Bucket before = Objects.requireNonNull(table[slot(bucket.due)]);
        if (before == bucket) {
            table[slot(bucket.due)] = bucket.next;
        } else {
            while (before.next != bucket) before = Objects.requireNonNull(before.next);
            before.next = bucket.next;
        }
        peakBytes = Math.max(peakBytes, bytes);
        bytes -= bucket.frames.size();
        count--;
    }

    private void release(Bucket bucket) {
        if (arrayBytes > MAX_SLACK * peakBytes) {
            arrayBytes -= bucket.frames.array().length;
        } else {
            bucket.frames.clear();
            bucket.next = spare;
            spare = bucket;
        }
    }

    private Bucket open(long due) {
        if (++count > table.length) {
            rehash();
        }
        Bucket bucket = spare != null ? spare : new Bucket();
        spare = bucket.next;
        bucket.due = due;
        link(bucket);
        return bucket;
    }

    private void rehash() {
        @Nullable Bucket[] old = table;
        table = new Bucket[old.length * 2];
        for (Bucket first : old) {
            Bucket bucket = first;
            while (bucket != null) {
                Bucket next = bucket.next;
                link(bucket);
                bucket = next;
            }
        }
    }

    private void link(Bucket bucket) {
        bucket.next = table[slot(bucket.due)];
        table[slot(bucket.due)] = bucket;
    }

    private int slot(long tick) {
        return (int) Hashing.mix(tick) & (table.length - 1);
    }

    /** How many loopbacks are waiting. It walks them, so that a tick need not keep count. */
    public int size() {
        int size = 0;
        for (Bucket first : table) {
            for (Bucket bucket = first; bucket != null; bucket = bucket.next) {
                size += PendingFrames.count(bucket.frames);
            }
        }
        return size;
    }

    /** Appends up to {@code limit} frames, soonest first, as if the tick with that number had queued it. */
    public void save(long tick, int limit, FrameBuffer out) {
        List<Bucket> buckets = new ArrayList<>();
        for (Bucket first : table) {
            for (Bucket bucket = first; bucket != null; bucket = bucket.next) {
                buckets.add(bucket);
            }
        }
        buckets.sort(Comparator.comparingLong(bucket -> bucket.due));
        FrameRef frameRef = new FrameRef();
        int left = limit;
        for (Bucket bucket : buckets) {
            for (int at = 0; at < bucket.frames.size() && left > 0; at = frameRef.end(), left--) {
                if (bucket.due > tick + 1) {
                    frameRef.append(out, FrameKind.DELAY, 0, 0, bucket.due - tick, 0);
                }
                out.append(bucket.frames, at, frameRef.at(bucket.frames, at).end());
            }
        }
    }

    private void noteChange(Bucket bucket) {
        if (changed != null && bucket.changedIndex < 0) {
            changed.add(bucket);
            bucket.changedIndex = changed.size() - 1;
            bucket.keptSize = bucket.frames.size();
        }
    }

    private void forgetChange(Bucket bucket) {
        if (changed != null) {
            Bucket last = changed.remove(changed.size() - 1);
            if (last != bucket) {
                changed.set(bucket.changedIndex, last);
                last.changedIndex = bucket.changedIndex;
            }
            bucket.changedIndex = -1;
            bucket.taken = false;
        }
    }

    /** Remembers what is waiting, for a checkpoint. */
    public void keep() {
        if (changed == null) changed = new ArrayList<>();
        while (!changed.isEmpty()) {
            Bucket bucket = changed.get(changed.size() - 1);
            if (bucket.taken) release(bucket);
            forgetChange(bucket);
        }
    }

    /** Has just that wait which did at the last {@link #keep}. */
    public void goBack() {
        while (changed != null && !changed.isEmpty()) {
            Bucket bucket = changed.get(changed.size() - 1);
            if (!bucket.taken) unlink(bucket);
            forgetChange(bucket);
            if (bucket.keptSize == 0) {
                release(bucket);
            } else {
                bucket.frames.truncate(bucket.keptSize);
                bytes += bucket.keptSize;
                count++;
                link(bucket);
            }
        }
    }

    public void dropKept() {
        keep();
        changed = null;
    }

    /** Empties a queue that has no checkpoint. */
    public void clear() {
        Arrays.fill(table, null);
        spare = null;
        count = 0;
        bytes = 0;
        arrayBytes = 0;
    }
}
