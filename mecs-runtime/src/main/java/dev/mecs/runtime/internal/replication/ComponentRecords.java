package dev.mecs.runtime.internal.replication;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The replicated values of one component, on the heap and by entity index. {@link #changed} has the indices whose value
 * differed in the last refresh, and no others.
 *
 * <p>A timed component's deadlines are records too, of a type whose number is the component's plus the count of types.
 */
final class ComponentRecords {
    /** A word of a {@link RowSet} covers one block. */
    private static final int BLOCK_SHIFT = 6;

    private static final int BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;

    final int type;
    final int size;
    final Scope scope;
    final boolean singleton;
    final RowSet changed = new RowSet();
    boolean anyChanged;

    // Small blocks keep a rare component cheap. Each has a spare word at its end, so copies can move whole words.
    private byte[] @Nullable [] blocks = new byte[1][];

    ComponentRecords(int type, ComponentFactory<?> component) {
        this(type, component.size(), component.scope(), component.singleton());
    }

    private ComponentRecords(int type, int size, Scope scope, boolean singleton) {
        this.type = type;
        this.size = size;
        this.scope = scope;
        this.singleton = singleton;
    }

    /** Records for this component's deadlines, which go to the same players. */
    ComponentRecords newDeadlines(int typeCount) {
        return new ComponentRecords(typeCount + type, Long.BYTES, scope, false);
    }

    /** Like {@link #take}, for the deadlines of a component. */
    long takeDeadlines(int index, int count, ComponentTimers timers, int component) {
        long differing = 0;
        for (int at = index; at < index + count; at++) {
            long deadline = timers.deadline(at, component);
            if (deadline != deadline(at)) {
                LittleEndian.putLong(block(at), (at & BLOCK_MASK) * Long.BYTES, deadline);
                differing |= 1L << at;
            }
        }
        return differing;
    }

    /** An entity's record, if these are deadlines. It is 0 without a timer. */
    long deadline(int index) {
        byte[] block = index >>> BLOCK_SHIFT < blocks.length ? blocks[index >>> BLOCK_SHIFT] : null;
        return block == null ? 0 : LittleEndian.getLong(block, (index & BLOCK_MASK) * Long.BYTES);
    }

    /**
     * Copies a run of adjacent rows whose entities have adjacent indices in one block. Such runs are common, and make
     * each column a simple loop. All NaNs are stored with one bit pattern.
     *
     * @return a bit for each record of the block that differs from what was there
     */
    long take(int index, Page page, TableColumns columns, int row, int count) {
        byte[] block = block(index);
        int first = index & BLOCK_MASK;
        long differing = 0;
        for (Column column : columns.columnSet().columns()) {
            long cell = page.address(columns, column, row);
            int at = first * size + column.offset();
            if (column.width() == Integer.BYTES && column.count() == 1) {
                differing |= takeInts(block, at, cell, count, column.scalar() == Scalar.FLOAT);
            } else {
                differing |= takeAny(block, at, cell, count, column);
            }
        }
        return differing << first;
    }

    private long takeInts(byte[] block, int start, long cells, int count, boolean floats) {
        int highestNumber = floats ? Float.floatToRawIntBits(Float.POSITIVE_INFINITY) : Integer.MAX_VALUE;
        int stride = size;
        long differing = 0;
        for (int i = 0, at = start; i < count; i++, at += stride) {
            int bits = Memory.getInt(cells, i * Integer.BYTES);
            if ((bits & Integer.MAX_VALUE) > highestNumber) {
                bits = Float.floatToIntBits(Float.NaN);
            }
            if (bits != LittleEndian.getInt(block, at)) {
                LittleEndian.putInt(block, at, bits);
                differing |= 1L << i;
            }
        }
        return differing;
    }

    private long takeAny(byte[] block, int start, long cells, int count, Column column) {
        long differing = 0;
        for (int i = 0; i < count; i++) {
            for (int done = 0; done < column.width(); done += column.size()) {
                long bits =
                        column.scalar().canonical(Memory.get(cells + (long) i * column.width() + done, column.size()));
                int at = start + i * size + done;
                if (bits != LittleEndian.get(block, at, column.size())) {
                    LittleEndian.put(block, at, column.size(), bits);
                    differing |= 1L << i;
                }
            }
        }
        return differing;
    }

    /** How many indices from this one on lie in its block. */
    static int remainingInBlock(int index) {
        return (1 << BLOCK_SHIFT) - (index & BLOCK_MASK);
    }

    void writeTo(ByteWriter out, int index) {
        out.append(block(index), (index & BLOCK_MASK) * size, size);
    }

    /**
     * Writes some records of one block, each after its distance from the index before.
     *
     * @param base the block's first index
     * @param chosen a bit for each record to write
     * @param last the index before, from which the first step is taken
     */
    void writeSteps(ByteWriter out, int base, long chosen, int last) {
        byte[] block = block(base);
        int stride = size;
        int previous = Long.numberOfTrailingZeros(chosen);
        out.varint((long) base + previous - last);
        int at = out.extend(Long.bitCount(chosen) * (stride + 1) + Long.BYTES);
        byte[] bytes = out.array();
        // Within a block every further step is one byte.
        for (long left = chosen; left != 0; ) {
            int from = previous * stride;
            LittleEndian.putLong(bytes, at, LittleEndian.getLong(block, from));
            if (stride > Long.BYTES) {
                System.arraycopy(block, from, bytes, at, stride);
            }
            at += stride;
            left &= left - 1;
            int next = Long.numberOfTrailingZeros(left);
            bytes[at++] = (byte) (next - previous);
            previous = next;
        }
        out.truncate(at - 1);
    }

    private byte[] block(int index) {
        int number = index >>> BLOCK_SHIFT;
        if (number >= blocks.length) {
            blocks = Arrays.copyOf(blocks, number + number / 2 + 1);
        }
        byte[] block = blocks[number];
        if (block == null) {
            block = new byte[(size << BLOCK_SHIFT) + Long.BYTES];
            blocks[number] = block;
        }
        return block;
    }
}
