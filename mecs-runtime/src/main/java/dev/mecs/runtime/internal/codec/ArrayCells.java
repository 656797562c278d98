package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;

/**
 * Gives access to one of several records that lie in a byte array, column after column, as they do in a snapshot.
 *
 * @param start where the first column begins
 * @param rows how many records there are
 */
@SuppressWarnings("ArrayRecordComponent")
public record ArrayCells(byte[] bytes, int start, int rows, int row) implements Cells {
    /** An array that holds one record. */
    public ArrayCells(byte[] record) {
        this(record, 0, 1, 0);
    }

    /** Where this record's first element of a column is. */
    public int position(Column column) {
        return start + column.offset() * rows + row * column.width();
    }

    /** A copy of this record, with its columns one after another. */
    public byte[] toRecord(Layout layout) {
        byte[] record = new byte[layout.size()];
        for (Column column : layout.columns()) {
            System.arraycopy(bytes, position(column), record, column.offset(), column.width());
        }
        return record;
    }

    /** The reverse of {@link #toRecord}. */
    public void putRecord(Layout layout, byte[] record) {
        for (Column column : layout.columns()) {
            System.arraycopy(record, column.offset(), bytes, position(column), column.width());
        }
    }

    /** The same row in the columns that follow those of this layout. */
    public ArrayCells after(Layout layout) {
        return new ArrayCells(bytes, start + layout.size() * rows, rows, row);
    }

    @Override
    public long get(Column column, int element) {
        return LittleEndian.get(bytes, position(column) + element * column.size(), column.size());
    }

    @Override
    public void put(Column column, int element, long bits) {
        LittleEndian.put(bytes, position(column) + element * column.size(), column.size(), bits);
    }
}
