package dev.mecs.runtime.bytes;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesOut;

/**
 * One thread's heap copy of a frame and its trailer, which is the type's signature and a CRC-32C of all before that.
 * Generated serializers work on arrays, so each record passes through here, and reaches Chronicle in one piece.
 */
final class CheckedFrame {
    private static final int TRAILER_SIZE = 2 * Integer.BYTES;

    private final FrameBuffer buffer = new FrameBuffer();
    private final FrameRef ref = new FrameRef();
    private final CRC32C crc = new CRC32C();

    <T> void write(BytesOut<?> out, FrameKind kind, int type, int signature, RecordFactory<T> factory, T record) {
        buffer.clear();
        ref.append(buffer, kind, 0, type, 0, factory.size());
        int trailer = buffer.extend(TRAILER_SIZE);
        byte[] bytes = buffer.array();
        factory.write(record, bytes, ref.recordStart());
        LittleEndian.putInt(bytes, trailer, signature);
        LittleEndian.putInt(bytes, trailer + Integer.BYTES, checksum());
        out.write(bytes, 0, buffer.size());
    }

    /** Takes the next frame if it is whole and its checksum is right. Otherwise it leaves the position as it was. */
    void read(BytesIn<?> in) throws IOException {
        long start = in.readPosition();
        long remaining = in.readRemaining();
        if (remaining < FrameRef.HEADER_SIZE) {
            throw cutShort(start, remaining);
        }
        // Byte by byte, since the two may lie in different chunks of a mapped file.
        long lengthAt = start + FrameRef.LENGTH_OFFSET;
        int length = in.readUnsignedByte(lengthAt) | in.readUnsignedByte(lengthAt + 1) << Byte.SIZE;
        if (length > Column.MAX_RECORD_SIZE) {
            throw damaged(start, "it claims " + length + " bytes, more than any record has.");
        }
        int size = FrameRef.HEADER_SIZE + length + TRAILER_SIZE;
        if (remaining < size) {
            throw cutShort(start, remaining);
        }
        buffer.clear();
        buffer.extend(size);
        PagedRead.read(in, buffer.array(), 0, size);
        if (checksum() != LittleEndian.getInt(buffer.array(), size - Integer.BYTES)) {
            in.readPosition(start);
            throw damaged(start, "it fails its checksum.");
        }
    }

    /** The frame that was read. It throws if that is of no known kind. */
    FrameRef ref() {
        return ref.at(buffer, 0);
    }

    int signature() {
        return LittleEndian.getInt(buffer.array(), buffer.size() - TRAILER_SIZE);
    }

    /** Whether the header is what {@link #write} gives a record of that kind and size. */
    boolean holds(FrameKind kind, int recordSize) {
        FrameRef frame = ref();
        return frame.kind() == kind && frame.player() == 0 && frame.end() == FrameRef.HEADER_SIZE + recordSize;
    }

    private int checksum() {
        crc.reset();
        crc.update(buffer.array(), 0, buffer.size() - Integer.BYTES);
        return (int) crc.getValue();
    }

    private static EOFException cutShort(long start, long remaining) {
        return new EOFException(
                remaining <= 0
                        ? "There is no record at byte " + start + ", where the bytes end."
                        : "The record at byte " + start + " is cut short: it ends after " + remaining + " bytes.");
    }

    private static IOException damaged(long start, String cause) {
        return new IOException("The record at byte " + start + " is damaged: " + cause);
    }
}
