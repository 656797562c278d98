package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.spi.LittleEndian;
import java.io.IOException;
import java.util.zip.CRC32C;

/** Reads the blocks of a snapshot or a recording in order. A block's CRC is checked before its contents are used. */
public final class BlockReader {
    private static final int READ_AHEAD = 1 << 18;

    private final BlockFile file;
    private final CRC32C crc = new CRC32C();
    private byte[] buffer = new byte[0];
    private long bufferStart;
    private int buffered;
    private long position;
    private int payloadStart;
    private int payloadEnd;

    /** The next block is not whole. At the end of a recording, that is what a crash leaves. */
    public static final class BrokenBlock extends IOException {
        private static final long serialVersionUID = 1;

        BrokenBlock(String message) {
            super(message);
        }
    }

    public BlockReader(BlockFile file, long position) {
        this.file = file;
        this.position = position;
    }

    /** The exception for contents that are valid, but do not fit the heap. */
    IOException tooLarge(long bytes, OutOfMemoryError cause) {
        return new IOException(
                file + " could not be read. "
                        + Heap.noSpaceFor("its " + (bytes >> 20) + " MiB of state", cause)
                                .getMessage(),
                cause);
    }

    /** Where the next block starts. */
    public long position() {
        return position;
    }

    public void position(long offset) {
        position = offset;
    }

    public long remaining() {
        return file.size() - position;
    }

    public BlockKind next() throws IOException {
        int length = declaredLength();
        int checked = BlockKind.HEAD_SIZE + length;
        load(position, Math.min(READ_AHEAD, length + BlockKind.OVERHEAD));
        // A long block is checked piece by piece before it is loaded whole, so that a false length allocates nothing.
        crc.reset();
        for (int done = 0; done < checked; done += READ_AHEAD) {
            int count = Math.min(READ_AHEAD, checked - done);
            int piece = load(position + done, count);
            crc.update(buffer, piece, count);
        }
        int stored = load(position + checked, Integer.BYTES);
        if ((int) crc.getValue() != LittleEndian.getInt(buffer, stored)) {
            throw new BrokenBlock(file + " is damaged: the block at byte " + position + " fails its checksum.");
        }
        int at = load(position, checked);
        payloadStart = at + BlockKind.HEAD_SIZE;
        payloadEnd = at + checked;
        position += length + BlockKind.OVERHEAD;
        return BlockKind.of(buffer[at]);
    }

    /** Whether a whole block follows the broken one at the position, which no crash would leave. */
    public boolean resumesAfterBrokenBlock() throws IOException {
        try {
            position += declaredLength() + BlockKind.OVERHEAD;
            next();
            return true;
        } catch (BrokenBlock alsoBroken) {
            return false;
        }
    }

    /** The length of the next block's payload, checked against the size of the file. */
    private int declaredLength() throws IOException {
        long length = 0;
        if (remaining() >= BlockKind.OVERHEAD) {
            int at = load(position, BlockKind.HEAD_SIZE);
            length = Integer.toUnsignedLong(LittleEndian.getInt(buffer, at + 1));
        }
        if (length + BlockKind.OVERHEAD > Math.min(remaining(), ByteWriter.MAX_SIZE)) {
            throw new BrokenBlock(
                    file.endsProperly()
                            ? file + " is damaged: the block at byte " + position + " has a false length."
                            : file + " is cut short: it ends after " + file.size() + " bytes, before its last block.");
        }
        return (int) length;
    }

    /** Reads the next block, which must be of that kind, and returns its payload. */
    ByteReader next(BlockKind kind) throws IOException {
        ByteReader.require(next() == kind, "A block is out of place.");
        return payload();
    }

    /** The payload of the last block, valid until the next is read. */
    public ByteReader payload() {
        return new ByteReader(buffer, payloadStart, payloadEnd);
    }

    /** Brings those bytes of the file into the buffer, and returns where they start. */
    private int load(long from, int length) throws IOException {
        if (from < bufferStart || from + length > bufferStart + buffered) {
            int count = (int) Math.max(length, Math.min(READ_AHEAD, file.size() - from));
            if (count > buffer.length) {
                buffer = new byte[count];
            }
            buffered = 0;
            file.read(from, buffer, count);
            bufferStart = from;
            buffered = count;
        }
        return (int) (from - bufferStart);
    }
}
