package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.spi.LittleEndian;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/**
 * Builds the blocks of a snapshot or a recording, with their length and CRC. It has one buffer, and so one block at a
 * time.
 */
public final class BlockWriter {
    private final ByteWriter block = new ByteWriter();
    private final CRC32C crc = new CRC32C();

    /** Starts a block, and returns where to write its payload. */
    public ByteWriter begin(BlockKind kind) {
        block.clear();
        block.fixed(1, kind.code());
        block.extend(Integer.BYTES);
        return block;
    }

    /** The whole block, valid until the next begins. */
    public ByteWriter end() {
        LittleEndian.put(block.array(), 1, Integer.BYTES, block.size() - BlockKind.HEAD_SIZE);
        crc.reset();
        crc.update(block.array(), 0, block.size());
        block.fixed(Integer.BYTES, crc.getValue());
        return block;
    }

    void endTo(OutputStream out) throws IOException {
        write(end(), out);
    }

    public static void write(ByteWriter bytes, OutputStream out) throws IOException {
        out.write(bytes.array(), 0, bytes.size());
    }
}
