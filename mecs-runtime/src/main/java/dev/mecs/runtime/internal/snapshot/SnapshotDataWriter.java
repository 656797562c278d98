package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.SchemaFormat;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a snapshot or a keyframe as blocks: an outline with the sizes, and then the data. The same state always gives
 * the same bytes. {@link SnapshotDataReader} reads them.
 */
public final class SnapshotDataWriter {
    private static final int DATA_SIZE = 1 << 17;

    private final OutputStream out;
    private final BlockWriter blocks = new BlockWriter();
    private @Nullable ByteWriter data;

    public SnapshotDataWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes the header and the schema of a file that begins with this snapshot. */
    public void start(FileKind kind, SnapshotData first) throws IOException {
        ByteWriter header = new ByteWriter();
        kind.writeHeader(header, first.oldestVersion());
        BlockWriter.write(header, out);
        SchemaFormat.write(first.schemaCodec().schema(), blocks.begin(BlockKind.SCHEMA));
        blocks.endTo(out);
    }

    void writeSeats(byte[] seats) throws IOException {
        blocks.begin(BlockKind.SEATS).append(seats, 0, seats.length);
        blocks.endTo(out);
    }

    void end() throws IOException {
        blocks.begin(BlockKind.END);
        blocks.endTo(out);
    }

    /** The bytes of a snapshot's DATA blocks. */
    public static long dataSize(SnapshotData snapshot) {
        StoreData store = snapshot.state().store();
        long size = ((long) store.generations().length + store.free().length) * Integer.BYTES;
        for (TableData table : store.tablesAndToggled()) {
            for (byte[] chunk : table.chunks()) {
                size += chunk.length;
            }
        }
        size += (long) snapshot.state().timers().fields().length * Integer.BYTES;
        size += snapshot.state().history().bytes();
        return size + snapshot.queues().stream().mapToLong(FrameBuffer::size).sum();
    }

    public void write(BlockKind kind, SnapshotData snapshot) throws IOException {
        writeOutline(blocks.begin(kind), snapshot);
        blocks.endTo(out);
        StoreData store = snapshot.state().store();
        writeInts(store.generations());
        writeInts(store.free());
        for (TableData table : store.tablesAndToggled()) {
            for (int chunk = 0; chunk < table.chunks().size(); chunk++) {
                byte[] bytes = withOneNaN(snapshot.schemaCodec(), table, chunk);
                writeData(bytes, bytes.length);
            }
        }
        for (HistoryData.Part part : snapshot.state().history().parts()) {
            writeData(part.entries(), part.entries().length);
        }
        for (FrameBuffer queue : snapshot.queues()) {
            writeData(queue.array(), queue.size());
        }
        writeInts(snapshot.state().timers().fields());
        endData();
    }

    private static void writeOutline(ByteWriter outline, SnapshotData snapshot) {
        StoreData store = snapshot.state().store();
        outline.varint(snapshot.tickNumber());
        outline.varint(dataSize(snapshot));
        outline.fixed(Long.BYTES, snapshot.state().seeds().plain());
        outline.textMap(snapshot.fingerprints());
        outline.varint(store.generations().length);
        outline.varint(store.free().length);
        writeTables(outline, store.tables());
        if (snapshot.schemaCodec().hasToggled()) {
            writeTables(outline, store.toggled());
        }
        if (snapshot.schemaCodec().hasHistory()) {
            outline.varint(snapshot.state().history().parts().size());
            for (HistoryData.Part part : snapshot.state().history().parts()) {
                outline.varint(part.type());
                outline.varint(part.ticksAgo());
                outline.varint(part.size());
            }
        }
        snapshot.queues().forEach(queue -> outline.varint(queue.size()));
        long predictableSeed = snapshot.state().seeds().predictable();
        if (snapshot.state().timers().size() > 0 || predictableSeed != 0) {
            outline.varint(snapshot.state().timers().size());
        }
        if (predictableSeed != 0) outline.fixed(Long.BYTES, predictableSeed);
    }

    private static void writeTables(ByteWriter outline, List<TableData> tables) {
        outline.varint(tables.size());
        for (TableData table : tables) {
            outline.varint(table.types().length);
            for (int type : table.types()) {
                outline.varint(type);
            }
            outline.varint(table.size());
        }
    }

    /** The chunk, or a copy of it if it has NaNs, whose bits differ between processors. */
    private static byte[] withOneNaN(SchemaCodec codec, TableData table, int number) {
        byte[] original = table.chunks().get(number);
        byte[] chunk = original;
        int rows = table.rowsIn(number);
        int start = rows * Integer.BYTES;
        for (int type : table.types()) {
            for (Column column : codec.layout(type).columns()) {
                int end = start + rows * column.width();
                if (mayHoldNaN(column.scalar(), chunk, start, end)) {
                    chunk = chunk == original ? original.clone() : chunk;
                    for (int at = start; at < end; at += column.size()) {
                        LittleEndian.put(
                                chunk,
                                at,
                                column.size(),
                                column.scalar().canonical(LittleEndian.get(chunk, at, column.size())));
                    }
                }
                start = end;
            }
        }
        return chunk;
    }

    // Adding one to an exponent of all ones carries into the sign. This tests eight bytes at a time, with no branch.
    private static boolean mayHoldNaN(Scalar scalar, byte[] chunk, int from, int to) {
        if (scalar != Scalar.FLOAT && scalar != Scalar.DOUBLE) {
            return false;
        }
        long exponents = scalar == Scalar.FLOAT ? 0x7F8000007F800000L : 0x7FF0000000000000L;
        long ones = scalar == Scalar.FLOAT ? 0x0080000000800000L : 0x0010000000000000L;
        long carried = 0;
        for (int at = from; at <= to - Long.BYTES; at += Long.BYTES) {
            carried |= (LittleEndian.get(chunk, at, Long.BYTES) & exponents) + ones;
        }
        return (carried & ~exponents) != 0 || (to - from) % Long.BYTES != 0;
    }

    private void writeInts(int[] values) throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(Math.min(values.length, Page.ROWS * 8) * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        int from = 0;
        while (from < values.length) {
            int count = Math.min(values.length - from, piece.capacity() / Integer.BYTES);
            piece.asIntBuffer().put(values, from, count);
            writeData(piece.array(), count * Integer.BYTES);
            from += count;
        }
    }

    private void writeData(byte[] bytes, int length) throws IOException {
        int from = 0;
        while (from < length) {
            ByteWriter block = data != null ? data : blocks.begin(BlockKind.DATA);
            data = block;
            int count = Math.min(length - from, DATA_SIZE - block.size());
            block.append(bytes, from, count);
            from += count;
            if (block.size() == DATA_SIZE) {
                endData();
            }
        }
    }

    private void endData() throws IOException {
        if (data != null) {
            data = null;
            blocks.endTo(out);
        }
    }
}
