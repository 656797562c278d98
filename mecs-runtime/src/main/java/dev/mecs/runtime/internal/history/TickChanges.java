package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.Arrays;

/**
 * What one tick overwrote of one component: an entry for each entity whose value it changed, added or removed. An entry
 * is a handle, perhaps marked {@link HistoryData#ABSENT}, and then the old record, padded with zeros to whole words.
 *
 * <p>It does not change once it is filled, so its index and its hash are made when they are first needed.
 */
final class TickChanges {
    private final int stride;
    private final LongMap index = new LongMap();
    private long hash;
    private boolean hashed;

    long[] words = {};
    int end;

    /** Whether the history has it now, and whether the checkpoint's has. Once neither does, it is filled anew. */
    boolean current;

    boolean kept;

    TickChanges(int stride) {
        this.stride = stride;
    }

    static TickChanges of(HistoryData.Part part, int stride) {
        TickChanges changes = new TickChanges(stride);
        changes.reserve(part.size());
        byte[] padded = new byte[stride * Long.BYTES];
        for (int entry = 0; entry < part.size(); entry++) {
            System.arraycopy(
                    part.entries(), part.recordStart(entry) - Long.BYTES, padded, 0, Long.BYTES + part.recordSize());
            for (int word = 0; word < stride; word++) {
                changes.words[changes.end++] = LittleEndian.getLong(padded, word * Long.BYTES);
            }
        }
        return changes;
    }

    void clear() {
        end = 0;
        index.clear();
        hashed = false;
    }

    /** Makes room for that many more entries. */
    void reserve(int entries) {
        words = withRoom(words, end + (long) entries * stride);
    }

    /** The array, or a longer copy of it. */
    static long[] withRoom(long[] array, long length) {
        if (length <= array.length) return array;
        if (length > History.MAX_WORDS) {
            throw new IllegalStateException("One tick of a component with a history takes more than "
                    + (History.MAX_WORDS >> 17) + " MiB. Keep the history of a smaller component.");
        }
        return Arrays.copyOf(array, (int) Math.min(History.MAX_WORDS, length + length / 4));
    }

    /** Copies an entry, for which there is room. */
    void add(long[] from, int at) {
        for (int word = 0; word < stride; word++) words[end + word] = from[at + word];
        end += stride;
    }

    void addAbsent(long entity) {
        words[end] = entity | HistoryData.ABSENT;
        for (int word = 1; word < stride; word++) words[end + word] = 0;
        end += stride;
    }

    /** Where an entity's entry starts, or -1. */
    int find(long entity) {
        if (index.size() == 0) {
            for (int at = 0; at < end; at += stride) index.put(words[at] & ~HistoryData.ABSENT, at + 1);
        }
        return (int) index.get(entity) - 1;
    }

    /** A sum, since the order of the entries follows that of the dirty rows. */
    long hash() {
        if (!hashed) {
            long sum = 0;
            for (int at = 0; at < end; at += stride) {
                long entry = Hashing.mix(words[at]);
                for (int word = 1; word < stride; word++) entry = Hashing.combine(entry, words[at + word]);
                sum += entry;
            }
            hash = sum;
            hashed = true;
        }
        return hash;
    }

    HistoryData.Part save(int type, int ticksAgo, int recordSize) {
        long[] order = new long[end / stride];
        // The entity's index is the low half of its handle.
        for (int entry = 0; entry < order.length; entry++) order[entry] = words[entry * stride] << Integer.SIZE | entry;
        Arrays.sort(order);
        byte[] entries = new byte[order.length * (Long.BYTES + recordSize)];
        byte[] padded = new byte[stride * Long.BYTES];
        for (int entry = 0; entry < order.length; entry++) {
            int at = (int) order[entry] * stride;
            for (int word = 0; word < stride; word++) LittleEndian.putLong(padded, word * Long.BYTES, words[at + word]);
            System.arraycopy(padded, 0, entries, entry * (Long.BYTES + recordSize), Long.BYTES + recordSize);
        }
        return new HistoryData.Part(type, ticksAgo, recordSize, entries);
    }
}
