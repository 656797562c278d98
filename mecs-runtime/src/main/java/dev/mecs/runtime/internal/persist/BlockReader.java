package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.LittleEndian;
import java.io.IOException;
import java.util.zip.CRC32C;

/** Reads a file's blocks from some position on. A block's CRC is checked before anything in it is believed. */
final class BlockReader {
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
    static final class BrokenBlock extends IOException {
        private static final long serialVersionUID = 1;

        BrokenBlock(String message) {
            super(message);
        }
    }

    BlockReader(BlockFile file, long position) {
        this.file = file;
        this.position = position;
    }

    BlockFile file() {
        return file;
    }

    /** Where the next block starts. */
    long position() {
        return position;
    }

    void position(long offset) {
        position = offset;
    }

    long remaining() {
        return file.size() - position;
    }

    BlockKind next() throws IOException {
        int at = load(BlockKind.OVERHEAD);
        long length = Integer.toUnsignedLong(LittleEndian.getInt(buffer, at + 1));
        at = load(length + BlockKind.OVERHEAD);
        payloadStart = at + BlockKind.HEAD_SIZE;
        payloadEnd = payloadStart + (int) length;
        crc.reset();
        crc.update(buffer, at, payloadEnd - at);
        BlockKind kind = BlockKind.of(buffer[at]);
        if ((int) crc.getValue() != LittleEndian.getInt(buffer, payloadEnd) || kind == null) {
            throw new BrokenBlock(file + " is damaged: the block at byte " + position + " fails its checksum.");
        }
        position += length + BlockKind.OVERHEAD;
        return kind;
    }

    /** Reads the next block, which must be of that kind, and gives its payload. */
    ByteReader next(BlockKind kind) throws IOException {
        ByteReader.require(next() == kind, "A block is out of place.");
        return payload();
    }

    /** The payload of the last block, valid until the next is read. */
    ByteReader payload() {
        return new ByteReader(buffer, payloadStart, payloadEnd);
    }

    /** Brings that many bytes from the position on into the buffer, and gives where they start. */
    private int load(long length) throws IOException {
        if (length > remaining() || length > ByteWriter.MAX_SIZE) {
            throw new BrokenBlock(
                    file.endsProperly()
                            ? file + " is damaged: the block at byte " + position + " has a false length."
                            : file + " is cut short: it ends after " + file.size() + " bytes, before its last block.");
        }
        if (position < bufferStart || position + length > bufferStart + buffered) {
            buffered = (int) Math.max(length, Math.min(READ_AHEAD, remaining()));
            if (buffered > buffer.length) {
                buffer = new byte[buffered];
            }
            bufferStart = position;
            file.read(position, buffer, buffered);
        }
        return (int) (position - bufferStart);
    }
}
