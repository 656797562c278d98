package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.delta.BitWriter;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.delta.TypeLists;
import dev.mecs.runtime.internal.delta.WholeRecords;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sorting.IdList;
import org.jspecify.annotations.Nullable;

/** Encodes whole entities, as an {@link dev.mecs.runtime.internal.delta.EntryReader} reads them. */
final class EntryWriter {
    private final ReplicatedState state;
    private final BitWriter bits = new BitWriter();
    private final IdList types = new IdList();
    private final TypeLists typeLists = new TypeLists();
    private final WholeRecords wholeRecords;
    private @Nullable ByteCounts counts;

    EntryWriter(ReplicatedState state, int typeCount) {
        this.state = state;
        wholeRecords = new WholeRecords(2 * typeCount);
    }

    /**
     * Writes an entry for each of some indices, and for each index of a destroyed entity.
     *
     * @param destroyed handles, which this sorts
     */
    void writeEntries(ByteWriter out, RowSet indices, LongList destroyed, Subscriber subscriber) {
        begin(out, subscriber.counts);
        destroyed.sortHandles();
        int nextListed = indices.next(0);
        int nextDestroyed = 0;
        for (int last = -1; nextListed >= 0 || nextDestroyed < destroyed.size(); ) {
            int index = Math.min(
                    nextListed >= 0 ? nextListed : Integer.MAX_VALUE,
                    nextDestroyed < destroyed.size() ? (int) destroyed.get(nextDestroyed) : Integer.MAX_VALUE);
            bits.number(index - last);
            nextDestroyed = writeDestroyed(index, destroyed, nextDestroyed);
            if (subscriber.interest.entities.contains(index)) {
                writeEntity(
                        index,
                        subscriber.interest.getsOwnerComponents(
                                state.visibility(index).owner()));
            } else {
                bits.number(0);
            }
            if (index == nextListed) nextListed = indices.next(index + 1);
            last = index;
        }
        bits.number(0);
        bits.finish();
    }

    /** Writes the generations of one index from a place in the list on, and returns the place after them. */
    private int writeDestroyed(int index, LongList destroyed, int from) {
        int next = from;
        for (int last = 0; next < destroyed.size() && (int) destroyed.get(next) == index; next++) {
            int generation = (int) (destroyed.get(next) >>> 32);
            if (generation != last) bits.number(generation - last);
            last = generation;
        }
        bits.number(0);
        return next;
    }

    void writeSingletons(ByteWriter out, @Nullable ByteCounts counted) {
        begin(out, counted);
        for (ComponentRecords singleton : state.singletons()) {
            writeRecord(singleton, 0);
        }
        bits.finish();
    }

    /** Writes the copy of a message's recipient. */
    void writeRecipient(ByteWriter out, int index, boolean forOwner) {
        out.varint(index);
        begin(out, null);
        writeEntity(index, forOwner);
        bits.finish();
    }

    private void begin(ByteWriter out, @Nullable ByteCounts counted) {
        bits.into(out);
        typeLists.begin();
        wholeRecords.begin();
        counts = counted;
    }

    private void writeEntity(int index, boolean forOwner) {
        bits.number(state.generation(index));
        state.listTypes(index, forOwner, types);
        typeLists.write(bits, types);
        for (int i = 0; i < types.size(); i++) {
            writeRecord(state.records(types.get(i)), index);
        }
    }

    private void writeRecord(ComponentRecords records, int index) {
        for (int lane = 0; lane < records.lanes.count(); lane++) {
            long start = bits.position();
            int code = records.block(index)[lane * RecordLanes.SLOTS + ComponentRecords.slotOf(index)];
            wholeRecords.write(bits, records.lanes, lane, code);
            if (counts != null) counts.addLane(records.lanes, lane, bits.position() - start);
        }
    }
}
