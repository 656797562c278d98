package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.EntityIndex;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the entries of a delta, each of which states one entity whole, or says that the view no longer has it.
 * After {@link #next}, a caller reads or skips the records of {@link #type all its types}, in order.
 */
public final class EntryReader {
    private final @Nullable RecordLanes[] byNumber;
    private final BitReader bits = new BitReader();
    private final TypeLists typeLists = new TypeLists();
    private final WholeRecords records;
    private final IdList destroyed = new IdList();
    private final int[] codes;
    private IdList types = new IdList();
    private int index;
    private int generation;

    public EntryReader(@Nullable RecordLanes[] byNumber) {
        this.byNumber = byNumber;
        records = new WholeRecords(byNumber.length);
        codes = RecordLanes.newCodes(byNumber);
    }

    /** Starts at a delta's body. Once {@link #next} is false, the source stands after the entries. */
    public EntryReader over(ByteReader body) {
        bits.from(body);
        typeLists.begin();
        records.begin();
        index = -1;
        return this;
    }

    /** Moves to the copy of a message's recipient. */
    public EntryReader atRecipient(ByteReader copy) {
        int recipient = copy.upTo(EntityIndex.MAX_ENTITIES - 1);
        over(copy);
        index = recipient;
        destroyed.clear();
        readEntity();
        return this;
    }

    public boolean next() {
        int step = bits.number(EntityIndex.MAX_ENTITIES - 1 - index);
        if (step == 0) {
            bits.finish();
            return false;
        }
        index += step;
        destroyed.clear();
        for (int last = 0, more = bits.number(Integer.MAX_VALUE); more != 0; ) {
            last += more;
            destroyed.add(last);
            more = bits.number(Integer.MAX_VALUE - last);
        }
        readEntity();
        return true;
    }

    private void readEntity() {
        generation = bits.number(Integer.MAX_VALUE);
        if (generation != 0) types = typeLists.read(bits, byNumber.length);
    }

    /** The lanes for a number that a delta names. */
    public RecordLanes lanesOf(int number) {
        RecordLanes lanes = byNumber[number];
        if (lanes == null) {
            throw new IllegalArgumentException("A delta holds a type that is never sent.");
        }
        return lanes;
    }

    public int index() {
        return index;
    }

    /** 0 if the view no longer has an entity with this index. */
    public int generation() {
        return generation;
    }

    public long entity() {
        return (long) generation << 32 | index;
    }

    /** The generations of this index that were destroyed in the player's sight, in ascending order. */
    public IdList destroyed() {
        return destroyed;
    }

    public int typeCount() {
        return generation == 0 ? 0 : types.size();
    }

    /** Components come first, and then deadlines, each in ascending order. */
    public RecordLanes type(int place) {
        RecordLanes lanes = lanesOf(types.get(place));
        ByteReader.require(!lanes.component().singleton(), "An entity holds a singleton.");
        return lanes;
    }

    /** Reads the next record, which is of that type, into the first slot of the result. */
    public int[] readRecord(RecordLanes type) {
        records.read(bits, type, codes);
        return codes;
    }

    public void skipRecords() {
        for (int place = 0; place < typeCount(); place++) {
            readRecord(type(place));
        }
    }
}
