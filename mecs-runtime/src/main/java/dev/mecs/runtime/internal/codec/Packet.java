package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.Column;

/**
 * A movable window on one frame: a {@link MessageHeader} and a payload. The payload is the kind's operand, if it has
 * one, and then the record's columns one after another, with unused elements zeroed.
 */
public final class Packet implements Cells {
    private static final FrameBuffer NOWHERE = new FrameBuffer();

    private FrameBuffer buffer = NOWHERE;
    private int position;
    private long header;
    private int recordStart;

    /** Moves to the frame that starts at {@code start}. */
    public Packet at(FrameBuffer frames, int start) {
        long found = frames.get(start, MessageHeader.SIZE);
        return moveTo(frames, start, found, MessageHeader.kind(found));
    }

    /** Moves to the frame after this one. */
    public Packet next() {
        return at(buffer, end());
    }

    /** Appends a frame and moves to it. The caller then puts every cell of its record. */
    public Packet append(FrameBuffer frames, FrameKind kind, int player, int type, long operand, int recordSize) {
        int length = kind.operandSize() + recordSize;
        int start = frames.extend(MessageHeader.SIZE + length);
        long newHeader = MessageHeader.of(kind, player, length, type);
        frames.put(start, MessageHeader.SIZE, newHeader);
        if (kind.operandSize() > 0) {
            frames.put(start + MessageHeader.SIZE, Long.BYTES, operand);
        }
        return moveTo(frames, start, newHeader, kind);
    }

    private Packet moveTo(FrameBuffer frames, int start, long newHeader, FrameKind kind) {
        // Storing a reference costs a GC barrier, and the buffer seldom changes.
        if (buffer != frames) {
            buffer = frames;
        }
        position = start;
        header = newHeader;
        recordStart = start + MessageHeader.SIZE + kind.operandSize();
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
        return position + MessageHeader.SIZE + MessageHeader.length(header);
    }

    /** How many frames from this one on, up to a limit, have its header. They are evenly spaced. */
    public int runLength(int limit) {
        int length = end() - position;
        int run = 1;
        for (int at = end(); run < limit && at < buffer.size && buffer.get(at, MessageHeader.SIZE) == header; run++) {
            at += length;
        }
        return run;
    }

    /** Moves to the next frame if there is one with the same header. */
    public boolean nextIfLike() {
        boolean like = end() < buffer.size && buffer.get(end(), MessageHeader.SIZE) == header;
        if (like) {
            nextOfRun();
        }
        return like;
    }

    /** Moves to the next frame of a run. */
    public void nextOfRun() {
        int length = end() - position;
        position += length;
        recordStart += length;
    }

    public FrameKind kind() {
        return MessageHeader.kind(header);
    }

    /** The sender of an input, or the receiver of a sent message. 0 is the host, or everyone. */
    public int player() {
        return MessageHeader.player(header);
    }

    /** Whether this sent message is for everyone, or for that player. */
    public boolean isFor(int receiver) {
        return player() == 0 || player() == receiver;
    }

    public int type() {
        return MessageHeader.type(header);
    }

    /** The entity or the count that the {@link FrameKind} describes. */
    public long operand() {
        return buffer.get(position + MessageHeader.SIZE, Long.BYTES);
    }

    /** Takes the record of another frame of the same type. */
    public void copyRecord(Packet source) {
        System.arraycopy(source.buffer.bytes, source.recordStart, buffer.bytes, recordStart, end() - recordStart);
    }

    @Override
    public long get(Column column, int element) {
        return buffer.get(recordStart + column.offset() + element * column.size(), column.size());
    }

    @Override
    public void put(Column column, int element, long bits) {
        buffer.put(recordStart + column.offset() + element * column.size(), column.size(), bits);
    }
}
