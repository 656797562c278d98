package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.storage.ColumnSet;
import java.util.Arrays;

/**
 * Which entities had one toggled component at the last refresh of a {@link ReplicatedState}, and at the one before, by
 * entity index. For any other component, the table in an entity's {@link Visibility} says so.
 */
final class ToggledHolders {
    final ComponentRecords records;

    private final ColumnSet values;
    private final RowSet flipped = new RowSet();
    private long[] words = {};

    ToggledHolders(ComponentRecords records, ColumnSet values) {
        this.records = records;
        this.values = values;
    }

    void beginRefresh(int indexLimit) {
        flipped.clear();
        if (indexLimit >>> 6 >= words.length) {
            words = Arrays.copyOf(words, (indexLimit >>> 6) + 1);
        }
    }

    /**
     * Looks at an entity, whose location is negative if it is dead. Returns whether it gained or lost the component.
     */
    boolean update(int index, int location) {
        if (has(index) == (location >= 0 && values.isAt(location))) {
            return false;
        }
        words[index >>> 6] ^= 1L << index;
        flipped.include(index);
        return true;
    }

    boolean has(int index) {
        return (words[index >>> 6] >>> index & 1) != 0;
    }

    boolean had(int index) {
        return ((words[index >>> 6] ^ flipped.word(index)) >>> index & 1) != 0;
    }
}
