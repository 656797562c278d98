package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.spi.LittleEndian;
import java.util.List;

/**
 * A table's rows on the heap. Nobody changes its arrays.
 *
 * @param types the components, in the order in which a chunk holds them
 * @param chunks up to {@link Page#ROWS} rows each: the entities' indices, and then each component's columns
 */
@SuppressWarnings("ArrayRecordComponent")
public record TableData(int[] types, int size, List<byte[]> chunks) {
    public int rowsIn(int chunk) {
        return Math.min(Page.ROWS, size - chunk * Page.ROWS);
    }

    public static int entityIndex(byte[] chunk, int row) {
        return LittleEndian.getInt(chunk, row * Integer.BYTES);
    }
}
