package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.SchemaFormat;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.command.WorldState;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.internal.timer.TimerData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Reads a snapshot or a keyframe from the blocks that {@link SnapshotDataWriter} wrote. It allocates nothing for a
 * stated length until the file is known to be that long.
 */
public final class SnapshotDataReader {
    private final BlockReader blocks;
    private final SchemaCodec codec;
    private ByteReader data = new ByteReader(new byte[0], 0, 0);
    private long unreserved;

    public SnapshotDataReader(BlockReader blocks, SchemaCodec codec) {
        this.blocks = blocks;
        this.codec = codec;
    }

    public static SchemaCodec readSchema(BlockReader blocks) throws IOException {
        ByteReader in = blocks.next(BlockKind.SCHEMA);
        SchemaCodec codec = new SchemaCodec(SchemaFormat.read(in));
        in.requireEnd();
        return codec;
    }

    /** Skips the snapshot whose outline has just been read, and returns its tick. */
    public static long skip(BlockReader blocks) throws IOException {
        ByteReader outline = blocks.payload();
        long tick = outline.varint();
        long left = outline.varint();
        while (left > 0) {
            left -= blocks.next(BlockKind.DATA).remaining();
        }
        return tick;
    }

    /** Reads and checks the snapshot with this outline. */
    public SnapshotData read(ByteReader payload) throws IOException {
        // A copy, since reading the data reuses the block's buffer.
        byte[] copy = payload.bytes(payload.remaining());
        ByteReader outline = new ByteReader(copy, 0, copy.length);
        long tick = outline.varint();
        unreserved = outline.varint();
        if (unreserved > blocks.remaining()) {
            // This finds whether the file is cut or the size is false.
            while (blocks.next() == BlockKind.DATA) {
                unreserved -= blocks.payload().remaining();
            }
            throw new IllegalArgumentException("A length claims more bytes than there are.");
        }
        long size = unreserved;
        try {
            return SnapshotCheck.checked(readContents(tick, outline));
        } catch (OutOfMemoryError full) {
            throw blocks.tooLarge(size, full);
        }
    }

    private SnapshotData readContents(long tick, ByteReader outline) throws IOException {
        long seed = outline.fixed(Long.BYTES);
        SortedMap<String, String> fingerprints = new TreeMap<>(outline.textMap());
        int[] generations = readInts(outline.upTo(EntityIndex.MAX_ENTITIES));
        int[] free = readInts(outline.upTo(generations.length));
        List<TableData> tables = readTables(outline);
        List<TableData> toggled = codec.hasToggled() ? readTables(outline) : List.of();
        StoreData store = new StoreData(generations, free, tables, toggled);
        HistoryData history = codec.hasHistory() ? readHistory(outline) : HistoryData.NONE;
        FrameBuffer queued = readFrames(outline);
        FrameBuffer input = readFrames(outline);
        FrameBuffer sent = readFrames(outline);
        FrameBuffer unobserved = readFrames(outline);
        TimerData timers = outline.remaining() == 0
                ? TimerData.NONE
                : new TimerData(readInts(outline.upTo(Integer.MAX_VALUE / TimerData.FIELDS) * TimerData.FIELDS));
        Seeds seeds = new Seeds(seed, outline.remaining() == 0 ? 0 : outline.fixed(Long.BYTES));
        WorldState state = new WorldState(seeds, tick, store, timers, history, queued, sent, unobserved);
        outline.requireEnd();
        ByteReader.require(unreserved == 0 && data.remaining() == 0, "There are bytes left over.");
        return new SnapshotData(codec, state, input, fingerprints);
    }

    private List<TableData> readTables(ByteReader outline) throws IOException {
        List<TableData> tables = new ArrayList<>();
        for (int left = outline.count(); left > 0; left--) {
            tables.add(readTable(outline));
        }
        return tables;
    }

    private TableData readTable(ByteReader outline) throws IOException {
        int[] types = new int[outline.count()];
        long rowSize = Integer.BYTES;
        for (int i = 0; i < types.length; i++) {
            types[i] = outline.upTo(codec.size() - 1);
            rowSize += codec.layout(types[i]).size();
        }
        int size = outline.upTo(EntityIndex.MAX_ENTITIES);
        List<byte[]> chunks = new ArrayList<>();
        for (int left = size; left > 0; left -= Page.ROWS) {
            byte[] chunk = new byte[reserve(rowSize * Math.min(left, Page.ROWS))];
            readData(chunk, chunk.length);
            chunks.add(chunk);
        }
        return new TableData(types, size, chunks);
    }

    private HistoryData readHistory(ByteReader outline) throws IOException {
        List<HistoryData.Part> parts = new ArrayList<>();
        for (int left = outline.count(); left > 0; left--) {
            int type = outline.upTo(codec.size() - 1);
            int ticksAgo = outline.upTo(codec.history(type));
            int recordSize = codec.layout(type).size();
            byte[] entries =
                    new byte[reserve((long) outline.upTo(EntityIndex.MAX_ENTITIES) * (Long.BYTES + recordSize))];
            readData(entries, entries.length);
            parts.add(new HistoryData.Part(type, ticksAgo, recordSize, entries));
        }
        return new HistoryData(parts);
    }

    private FrameBuffer readFrames(ByteReader outline) throws IOException {
        byte[] frames = new byte[reserve(outline.varint())];
        readData(frames, frames.length);
        return FrameBuffer.wrap(frames);
    }

    private int[] readInts(int count) throws IOException {
        ByteReader.require((long) count * Integer.BYTES <= unreserved, "A length claims more bytes than there are.");
        int[] values = new int[count];
        ByteBuffer piece = ByteBuffer.allocate(Math.min(count, Page.ROWS * 8) * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        int from = 0;
        while (from < count) {
            int next = Math.min(count - from, piece.capacity() / Integer.BYTES);
            readData(piece.array(), reserve((long) next * Integer.BYTES));
            piece.asIntBuffer().get(values, from, next);
            from += next;
        }
        return values;
    }

    private int reserve(long length) {
        ByteReader.require(
                length >= 0 && length <= Math.min(unreserved, ByteWriter.MAX_SIZE),
                "A length claims more bytes than there are.");
        unreserved -= length;
        return (int) length;
    }

    private void readData(byte[] into, int length) throws IOException {
        int from = 0;
        while (from < length) {
            if (data.remaining() == 0) {
                data = blocks.next(BlockKind.DATA);
            }
            int count = Math.min(length - from, data.remaining());
            data.copyTo(into, from, count);
            from += count;
        }
    }
}
