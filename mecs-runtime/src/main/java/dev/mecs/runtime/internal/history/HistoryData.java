package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The history of a saved state. Its parts go by type and then by age, none is empty, and nobody changes them. */
public record HistoryData(List<Part> parts) {
    public static final HistoryData NONE = new HistoryData(List.of());

    /** Set in the handle of an entry whose entity lacked the component. Its record is then zero. */
    public static final long ABSENT = Long.MIN_VALUE;

    /**
     * The values that one component had at the end of one tick, of the entities for which the next tick changed it.
     *
     * @param entries each is a handle and a record of {@code recordSize} bytes, by entity index, which none shares
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Part(int type, int ticksAgo, int recordSize, byte[] entries) {
        public int size() {
            return entries.length / (Long.BYTES + recordSize);
        }

        public long entity(int entry) {
            return markedEntity(entry) & ~ABSENT;
        }

        public boolean isAbsent(int entry) {
            return markedEntity(entry) < 0;
        }

        private long markedEntity(int entry) {
            return LittleEndian.getLong(entries, recordStart(entry) - Long.BYTES);
        }

        public int recordStart(int entry) {
            return entry * (Long.BYTES + recordSize) + Long.BYTES;
        }

        /** A copy of an entry's record, or null if its entity lacked the component. */
        public byte @Nullable [] record(int entry) {
            return isAbsent(entry)
                    ? null
                    : Arrays.copyOfRange(entries, recordStart(entry), recordStart(entry) + recordSize);
        }

        /** A number that rises from each part to the next. */
        public long order() {
            return (long) type << Integer.SIZE | ticksAgo;
        }
    }

    public long bytes() {
        return parts.stream().mapToLong(part -> part.entries().length).sum();
    }

    /** Takes entries in any order. */
    public static final class Builder {
        private final SortedMap<Long, SortedMap<Integer, byte[]>> parts = new TreeMap<>();

        /** Adds what an entity had, or with null that it had none. It returns false if that is known already. */
        public boolean add(int type, int ticksAgo, long entity, int recordSize, byte @Nullable [] record) {
            byte[] entry = new byte[Long.BYTES + recordSize];
            LittleEndian.putLong(entry, 0, record == null ? entity | ABSENT : entity);
            if (record != null) System.arraycopy(record, 0, entry, Long.BYTES, recordSize);
            return parts.computeIfAbsent((long) type << Integer.SIZE | ticksAgo, key -> new TreeMap<>())
                            .putIfAbsent((int) entity, entry)
                    == null;
        }

        public HistoryData build() {
            List<Part> built = new ArrayList<>();
            for (Map.Entry<Long, SortedMap<Integer, byte[]>> part : parts.entrySet()) {
                int stride = part.getValue().values().iterator().next().length;
                byte[] entries =
                        new byte[Math.multiplyExact(stride, part.getValue().size())];
                int at = 0;
                for (byte[] entry : part.getValue().values()) {
                    System.arraycopy(entry, 0, entries, at, stride);
                    at += stride;
                }
                long key = part.getKey();
                built.add(new Part((int) (key >>> Integer.SIZE), (int) key, stride - Long.BYTES, entries));
            }
            return new HistoryData(List.copyOf(built));
        }
    }
}
