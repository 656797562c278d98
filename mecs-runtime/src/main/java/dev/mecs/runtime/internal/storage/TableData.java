package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.spi.LittleEndian;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A table's rows on the heap, or the entities that have one toggled component. Nobody changes its arrays.
 *
 * @param types the components, in the order in which a chunk holds them
 * @param chunks up to {@link Page#ROWS} rows each: the entities' indices, and then each component's columns
 */
@SuppressWarnings("ArrayRecordComponent")
public record TableData(int[] types, int size, List<byte[]> chunks) {
    public interface HandleVisitor {
        void visit(int entityIndex, long handle);
    }

    public int rowsIn(int chunk) {
        return Math.min(Page.ROWS, size - chunk * Page.ROWS);
    }

    public void forEachEntityIndex(IntConsumer action) {
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            for (int row = 0; row < rowsIn(chunk); row++) {
                action.accept(entityIndex(chunks.get(chunk), row));
            }
        }
    }

    /** Gives each row's entity index, and the handle in the column that lies at that offset within a row. */
    public void forEachHandle(int offset, HandleVisitor visitor) {
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            byte[] bytes = chunks.get(chunk);
            int rows = rowsIn(chunk);
            for (int row = 0; row < rows; row++) {
                visitor.visit(entityIndex(bytes, row), LittleEndian.getLong(bytes, offset * rows + row * Long.BYTES));
            }
        }
    }

    public static int entityIndex(byte[] chunk, int row) {
        return LittleEndian.getInt(chunk, row * Integer.BYTES);
    }
}
