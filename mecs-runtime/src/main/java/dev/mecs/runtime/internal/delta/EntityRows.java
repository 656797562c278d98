package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.EntityIndex;

/**
 * A list of entities, each with a row of 32-bit words, that is sent anew with every delta. In a chained delta, the rows
 * that the last list had too are <i>kept</i>, and only their changes are sent. Both ends use one of these.
 */
public final class EntityRows {
    private static final class Rows {
        // From each row's handle to its place.
        final LongMap places = new LongMap();
        final IdList starts = new IdList();
        final IdList words = new IdList();

        int size() {
            return starts.size();
        }

        int length(int row) {
            return (row + 1 < size() ? starts.get(row + 1) : words.size()) - starts.get(row);
        }

        /** Zero past the row's end, and for row -1. */
        int word(int row, int place) {
            return row >= 0 && place < length(row) ? words.get(starts.get(row) + place) : 0;
        }

        int index(int row) {
            return row < 0 ? 0 : (int) places.key(row);
        }

        void clear() {
            places.clear();
            starts.clear();
            words.clear();
        }
    }

    private final BitWriter writer = new BitWriter();
    private final BitReader reader = new BitReader();
    private final Extrapolator extrapolator = new Extrapolator();
    private final int[] codes = new int[RecordLanes.SLOTS];
    private Rows rows = new Rows();
    private Rows last = new Rows();
    // For each kept row: its place in this list, and in the last.
    private final IdList kept = new IdList();
    private final IdList keptFrom = new IdList();
    // The kept rows that are long enough to have the present word, by their ranks among the kept and by their indices.
    private final IdList ranks = new IdList();
    private final IdList indices = new IdList();

    /** Starts the next list, which is empty. */
    public void begin() {
        Rows spare = last;
        last = rows;
        rows = spare;
        rows.clear();
    }

    /** Starts the row of an entity that has none yet. */
    public void addRow(long entity) {
        ByteReader.require(!rows.places.contains(entity), "An entity is listed twice.");
        rows.places.put(entity, rows.size());
        rows.starts.add(rows.words.size());
    }

    public void addWord(int word) {
        rows.words.add(word);
    }

    public int size() {
        return rows.size();
    }

    public long entity(int row) {
        return rows.places.key(row);
    }

    /** The row of an entity that has one. */
    public int rowOf(long entity) {
        return (int) rows.places.get(entity);
    }

    public int length(int row) {
        return rows.length(row);
    }

    public int word(int row, int place) {
        return rows.word(row, place);
    }

    /** Writes the list. A chained one needs the reader to have read the last. */
    public void write(ByteWriter out, boolean chained, long tick) {
        writer.into(out).flag(chained);
        start(chained, tick);
        findKept();
        for (int base = 0, rank = 0; base < last.size(); base += Long.SIZE) {
            long chosen = 0;
            for (; rank < kept.size() && keptFrom.get(rank) < base + Long.SIZE; rank++) {
                chosen |= 1L << keptFrom.get(rank);
            }
            Subsets.write(writer, chosen, Subsets.first(Math.min(Long.SIZE, last.size() - base)));
        }
        writer.number(rows.size() - kept.size());
        for (int row = 0, rank = 0, lastNew = -1; row < rows.size(); row++) {
            if (rank < kept.size() && kept.get(rank) == row) {
                rank++;
            } else {
                writer.number(row - lastNew - 1);
                writeNew(row, lastNew);
                lastNew = row;
            }
        }
        for (int place = 0; findRowsWith(place); place++) writeChanges(place);
        writer.finish();
    }

    private void start(boolean chained, long tick) {
        if (!chained) last.clear();
        extrapolator.begin(chained, tick);
        kept.clear();
        keptFrom.clear();
    }

    /** A row is kept if it has the same length as before, and stays behind the rows that are kept before it. */
    private void findKept() {
        for (int row = 0, next = 0; row < rows.size(); row++) {
            int from = last.places.contains(entity(row)) ? (int) last.places.get(entity(row)) : -1;
            if (from >= next && last.length(from) == rows.length(row)) {
                kept.add(row);
                keptFrom.add(from);
                next = from + 1;
            }
        }
    }

    private void writeNew(int row, int lastNew) {
        int step = rows.index(row) - rows.index(row - 1);
        writer.flag(step < 0);
        writer.number(Math.abs(step));
        writer.number((int) (entity(row) >>> Integer.SIZE));
        writer.number(rows.length(row));
        for (int place = 0; place < rows.length(row); place++) {
            int difference = rows.word(row, place) - rows.word(lastNew, place);
            writer.flag(difference != 0);
            if (difference != 0) writer.signed(difference);
        }
    }

    private boolean findRowsWith(int place) {
        ranks.clear();
        indices.clear();
        for (int rank = 0; rank < kept.size(); rank++) {
            if (place < rows.length(kept.get(rank))) {
                ranks.add(rank);
                indices.add(rows.index(kept.get(rank)));
            }
        }
        return ranks.size() > 0;
    }

    private void writeChanges(int place) {
        for (int from = 0; from < ranks.size(); from += codes.length) {
            int count = Math.min(codes.length, ranks.size() - from);
            for (int i = 0; i < count; i++) {
                int rank = ranks.get(from + i);
                codes[i] = rows.word(kept.get(rank), place) - last.word(keptFrom.get(rank), place);
            }
            extrapolator.select(place, 1, indices, from, count);
            extrapolator.write(writer, codes, 0);
        }
    }

    /** Reads the next list, from an untrusted source. */
    public void read(ByteReader in, long tick, int maxRows, int maxLength) {
        begin();
        start(reader.from(in).flag(), tick);
        for (int base = 0; base < last.size(); base += Long.SIZE) {
            keptFrom.addBits(base, Subsets.read(reader, Subsets.first(Math.min(Long.SIZE, last.size() - base))));
        }
        for (int left = reader.number(maxRows - keptFrom.size()), lastNew = -1; left > 0; left--) {
            keep(reader.number(keptFrom.size() - kept.size()));
            readNew(lastNew, maxLength);
            lastNew = rows.size() - 1;
        }
        keep(keptFrom.size() - kept.size());
        for (int place = 0; findRowsWith(place); place++) readChanges(place);
        reader.finish();
    }

    private void keep(int count) {
        for (int i = 0; i < count; i++) {
            int from = keptFrom.get(kept.size());
            kept.add(rows.size());
            addRow(last.places.key(from));
            for (int place = 0; place < last.length(from); place++) addWord(last.word(from, place));
        }
    }

    private void readNew(int lastNew, int maxLength) {
        int before = rows.index(rows.size() - 1);
        int index = reader.flag()
                ? before - reader.number(before)
                : before + reader.number(EntityIndex.MAX_ENTITIES - 1 - before);
        addRow((long) reader.number(Integer.MAX_VALUE) << Integer.SIZE | index);
        for (int place = 0, length = reader.number(maxLength); place < length; place++) {
            addWord(rows.word(lastNew, place) + (reader.flag() ? reader.signed() : 0));
        }
    }

    private void readChanges(int place) {
        int[] words = rows.words.reserve(0);
        for (int from = 0; from < ranks.size(); from += codes.length) {
            int count = Math.min(codes.length, ranks.size() - from);
            for (int i = 0; i < count; i++) codes[i] = rows.word(kept.get(ranks.get(from + i)), place);
            extrapolator.select(place, 1, indices, from, count);
            extrapolator.read(reader, codes, 0);
            for (int i = 0; i < count; i++) words[rows.starts.get(kept.get(ranks.get(from + i))) + place] = codes[i];
        }
    }
}
