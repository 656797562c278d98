package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.spi.LittleEndian;

/**
 * Packs a list of frames into bits. Each is sent as its difference from a <i>model</i>: an earlier frame with the same
 * header, or zeros. So the spawns of a volley, which differ in a field or two, cost little after the first.
 */
public final class PackedFrames {
    /** How many frames back a model may be. */
    private static final int REACH = 64;

    private static final int NONE = -1;
    private static final int MAX_LENGTH = 0xFFFF;
    private static final int MAX_PLAYER = 0xFF;

    private final BitWriter writer = new BitWriter();
    private final BitReader reader = new BitReader();
    private final FrameRef frame = new FrameRef();
    private final IdList starts = new IdList();

    public void write(ByteWriter out, FrameBuffer frames) {
        starts.clear();
        for (int at = 0; at < frames.size(); at = frame.at(frames, at).end()) starts.add(at);
        writer.into(out).number(starts.size());
        for (int place = 0, last = 0; place < starts.size(); place++) {
            int distance = findModel(frames.array(), place, last);
            writer.flag(distance != last);
            if (distance != last) writer.number(distance);
            last = distance;
            frame.at(frames, starts.get(place));
            if (distance == 0) writeHeader();
            writePayload(frames.array(), distance == 0 ? NONE : starts.get(place - distance));
        }
        writer.finish();
    }

    /** How far back the model is, or 0 for none. The last distance is tried first, since it takes one bit. */
    private int findModel(byte[] bytes, int place, int last) {
        if (last > 0 && headerAt(bytes, place - last) == headerAt(bytes, place)) return last;
        for (int distance = 1; distance <= Math.min(REACH, place); distance++) {
            if (headerAt(bytes, place - distance) == headerAt(bytes, place)) return distance;
        }
        return 0;
    }

    private long headerAt(byte[] bytes, int place) {
        return LittleEndian.getLong(bytes, starts.get(place));
    }

    private void writeHeader() {
        writer.number(frame.kind().code());
        writer.number(frame.player());
        writer.number(frame.end() - frame.position() - FrameRef.HEADER_SIZE);
        writer.number(frame.type());
    }

    private void writePayload(byte[] bytes, int model) {
        int size = frame.end() - frame.position();
        for (int offset = FrameRef.HEADER_SIZE; offset < size; offset += Integer.BYTES) {
            int difference = word(bytes, frame.position(), offset, size) - word(bytes, model, offset, size);
            writer.flag(difference != 0);
            if (difference != 0) writer.signed(difference);
        }
    }

    /** Four bytes of the frame that starts there and has that size, with zeros past its end. */
    private static int word(byte[] bytes, int start, int offset, int size) {
        int word = 0;
        for (int at = Math.min(size, offset + Integer.BYTES) - 1; start != NONE && at >= offset; at--) {
            word = word << Byte.SIZE | (bytes[start + at] & 0xFF);
        }
        return word;
    }

    /** Reads frames from an untrusted source. The caller still has to check what they say. */
    public FrameBuffer read(ByteReader in) {
        FrameBuffer frames = new FrameBuffer();
        starts.clear();
        int count = reader.from(in).number(Integer.MAX_VALUE);
        for (int place = 0, distance = 0; place < count; place++) {
            if (reader.flag()) distance = reader.number(Math.min(REACH, place));
            starts.add(frames.size());
            frames.fixed(Long.BYTES, distance == 0 ? readHeader() : headerAt(frames.array(), place - distance));
            readPayload(frames, starts.get(place), distance == 0 ? NONE : starts.get(place - distance));
        }
        reader.finish();
        return frames;
    }

    private long readHeader() {
        FrameKind kind = FrameKind.of(reader.number(Byte.MAX_VALUE));
        int player = reader.number(MAX_PLAYER);
        int length = reader.number(MAX_LENGTH);
        return FrameRef.header(kind, player, reader.number(Integer.MAX_VALUE), length);
    }

    private void readPayload(FrameBuffer frames, int start, int model) {
        int size = frame.at(frames, start).end() - start;
        for (int offset = FrameRef.HEADER_SIZE; offset < size; offset += Integer.BYTES) {
            int word = word(frames.array(), model, offset, size) + (reader.flag() ? reader.signed() : 0);
            frames.fixed(Integer.BYTES, word);
        }
        frames.truncate(start + size);
    }
}
