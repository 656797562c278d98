package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.LittleEndian;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.RowSet;
import dev.mecs.runtime.internal.store.Segment;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One component's records on the heap, by entity index, and which of them have changed. */
final class Records {
    private static final int BLOCK_SHIFT = 6;
    private static final int BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;

    final int type;
    final int size;
    final Scope scope;
    final boolean singleton;
    final RowSet changed = new RowSet();
    boolean anyChanged;

    // In small blocks, so that a rare component costs little.
    private byte[] @Nullable [] blocks = new byte[1][];

    Records(int type, ComponentFactory<?> component) {
        this.type = type;
        size = component.size();
        scope = component.scope();
        singleton = component.singleton();
    }

    /** Takes a row's value, with one bit pattern for all NaNs, and says whether it differs from what was there. */
    boolean take(int index, Page page, Segment segment, int row) {
        byte[] block = block(index);
        int start = (index & BLOCK_MASK) * size;
        boolean differs = false;
        for (Column column : segment.layer().columns()) {
            long cell = page.address(segment, column, row);
            int at = start + column.offset();
            for (int done = 0; done < column.width(); done += column.size()) {
                long bits = column.scalar().canonical(Memory.get(cell + done, column.size()));
                differs |= bits != LittleEndian.get(block, at + done, column.size());
                LittleEndian.put(block, at + done, column.size(), bits);
            }
        }
        return differs;
    }

    void writeTo(ByteWriter out, int index) {
        out.append(block(index), (index & BLOCK_MASK) * size, size);
    }

    private byte[] block(int index) {
        int number = index >>> BLOCK_SHIFT;
        if (number >= blocks.length) {
            blocks = Arrays.copyOf(blocks, number + number / 2 + 1);
        }
        byte[] block = blocks[number];
        if (block == null) {
            block = new byte[size << BLOCK_SHIFT];
            blocks[number] = block;
        }
        return block;
    }
}
