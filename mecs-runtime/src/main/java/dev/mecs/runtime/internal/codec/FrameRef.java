package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;

/**
 * A flyweight over one frame in a {@link FrameBuffer}: it is moved from frame to frame, and copies nothing. A frame is
 * how every message and command is encoded, in memory, in files and on the network.
 *
 * <p>The header is eight bytes, read as one little-endian number: the kind (1 byte), the player (1), the length of the
 * payload (2) and the type's number (4). The payload is the kind's operand, if it has one, and then the record's
 * columns one after another, with unused elements zeroed.
 */
public final class FrameRef implements Cells {
    public static final int HEADER_SIZE = Long.BYTES;

    /** Where the header has the payload's length. */
    public static final int LENGTH_OFFSET = 2;

    private static final FrameBuffer NOWHERE = new FrameBuffer();

    private FrameBuffer buffer = NOWHERE;
    private int position;
    private long header;
    private int recordStart;

    /** Moves to the frame that starts at {@code start}. */
    public FrameRef at(FrameBuffer frames, int start) {
        long found = LittleEndian.get(frames.bytes, start, HEADER_SIZE);
        return moveTo(frames, start, found, FrameKind.of((int) found & 0xFF));
    }

    /** Moves to the frame after this one. */
    public FrameRef next() {
        return at(buffer, end());
    }

    /** Appends a frame and moves to it. The caller then puts every cell of its record. */
    public FrameRef append(FrameBuffer frames, FrameKind kind, int player, int type, long operand, int recordSize) {
        int length = kind.operandSize() + recordSize;
        int start = frames.extend(HEADER_SIZE + length);
        long newHeader = header(kind, player, type, length);
        LittleEndian.put(frames.bytes, start, HEADER_SIZE, newHeader);
        if (kind.operandSize() > 0) {
            LittleEndian.put(frames.bytes, start + HEADER_SIZE, Long.BYTES, operand);
        }
        return moveTo(frames, start, newHeader, kind);
    }

    public static long header(FrameKind kind, int player, int type, int length) {
        return kind.code() | (long) player << 8 | (long) length << 16 | (long) type << 32;
    }

    /** The bytes of a frame after this header. */
    static int lengthOf(long header) {
        return (int) header >>> 16;
    }

    private FrameRef moveTo(FrameBuffer frames, int start, long newHeader, FrameKind kind) {
        // Storing a reference costs a GC barrier, and the buffer seldom changes.
        if (buffer != frames) {
            buffer = frames;
        }
        position = start;
        header = newHeader;
        recordStart = start + HEADER_SIZE + kind.operandSize();
        return this;
    }

    public FrameBuffer buffer() {
        return buffer;
    }

    public int position() {
        return position;
    }

    public int recordStart() {
        return recordStart;
    }

    /** Where the next frame starts. */
    public int end() {
        return position + HEADER_SIZE + lengthOf(header);
    }

    /** How many frames from this one on, up to a limit, have its header. They are evenly spaced. */
    public int runLength(int limit) {
        int length = end() - position;
        int run = 1;
        for (int at = end();
                run < limit && at < buffer.size && LittleEndian.get(buffer.bytes, at, HEADER_SIZE) == header;
                run++) {
            at += length;
        }
        return run;
    }

    /** Moves to the next frame if there is one with the same header. */
    public boolean nextIfLike() {
        boolean like = end() < buffer.size && LittleEndian.get(buffer.bytes, end(), HEADER_SIZE) == header;
        if (like) {
            skipInRun(1);
        }
        return like;
    }

    /** Moves that many frames on, within a run. */
    public void skipInRun(int frames) {
        int length = (end() - position) * frames;
        position += length;
        recordStart += length;
    }

    public FrameKind kind() {
        return FrameKind.of((int) header & 0xFF);
    }

    /** The sender of an input, or the receiver of a sent message. 0 is the host, or everyone. */
    public int player() {
        return (int) header >>> 8 & 0xFF;
    }

    /** Whether this sent message is for everyone, or for that player. */
    public boolean isFor(int receiver) {
        return player() == 0 || player() == receiver;
    }

    public int type() {
        return (int) (header >>> 32);
    }

    /** How many children a spawn has. It has no type, and keeps this in that place. */
    public int children() {
        return type();
    }

    /** The entity or the count that the {@link FrameKind} describes. */
    public long operand() {
        return LittleEndian.get(buffer.bytes, position + HEADER_SIZE, Long.BYTES);
    }

    /** For how many ticks a {@code SET_FOR} sets its component. */
    public int ticks() {
        return LittleEndian.getInt(buffer.bytes, recordStart - Integer.BYTES);
    }

    void putTicks(int ticks) {
        LittleEndian.putInt(buffer.bytes, recordStart - Integer.BYTES, ticks);
    }

    /** The {@link MomentBits} of a {@code MESSAGE_SEEN}. */
    public long momentBits() {
        return LittleEndian.getLong(buffer.bytes, recordStart - Long.BYTES);
    }

    void putMomentBits(long bits) {
        LittleEndian.putLong(buffer.bytes, recordStart - Long.BYTES, bits);
    }

    /** Appends this input with the moment that its sender shows. */
    public void appendAsSeen(FrameBuffer out, long tick, long momentBits) {
        int size = end() - recordStart;
        FrameKind kind = FrameKind.MESSAGE_SEEN;
        out.fixed(HEADER_SIZE, header(kind, player(), type(), kind.operandSize() + size));
        out.fixed(Long.BYTES, tick);
        out.fixed(Long.BYTES, momentBits);
        out.append(buffer.bytes, recordStart, size);
    }

    /** Its record, which is of that factory's type. */
    public <T> T read(RecordFactory<T> factory) {
        return factory.read(buffer.bytes, recordStart);
    }

    /** Appends this sent message as a view gets it, which is without the entity that it is about. */
    public void appendAsMessage(FrameBuffer out) {
        int size = end() - recordStart;
        out.fixed(HEADER_SIZE, header(FrameKind.MESSAGE, player(), type(), size));
        out.append(buffer.bytes, recordStart, size);
    }

    /** Takes the record of another frame of the same type. */
    public void copyRecord(FrameRef source) {
        System.arraycopy(source.buffer.bytes, source.recordStart, buffer.bytes, recordStart, end() - recordStart);
    }

    @Override
    public long get(Column column, int element) {
        return LittleEndian.get(buffer.bytes, recordStart + column.offset() + element * column.size(), column.size());
    }

    @Override
    public void put(Column column, int element, long bits) {
        LittleEndian.put(buffer.bytes, recordStart + column.offset() + element * column.size(), column.size(), bits);
    }
}
