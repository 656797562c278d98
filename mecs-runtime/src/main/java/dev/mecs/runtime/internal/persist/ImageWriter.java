package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.Codebook;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.LittleEndian;
import dev.mecs.runtime.internal.codec.SchemaFormat;
import dev.mecs.runtime.internal.store.Page;
import dev.mecs.runtime.internal.store.StoreImage;
import dev.mecs.runtime.internal.store.TableImage;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Writes images as blocks. The same state always gives the same bytes. {@link ImageReader} reads them. */
final class ImageWriter {
    private static final int DATA_SIZE = 1 << 17;

    private final OutputStream out;
    private final BlockWriter blocks = new BlockWriter();
    private @Nullable ByteWriter data;

    ImageWriter(OutputStream out) {
        this.out = out;
    }

    void start(FileKind kind, int version, Codebook codebook) throws IOException {
        ByteWriter header = new ByteWriter();
        kind.writeHeader(header, version);
        BlockWriter.write(header, out);
        SchemaFormat.write(codebook.schema(), blocks.begin(BlockKind.SCHEMA));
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

    /** The bytes of an image's DATA blocks. */
    static long dataSize(Image image) {
        StoreImage store = image.state().store();
        long size = ((long) store.generations().length + store.free().length) * Integer.BYTES;
        for (TableImage table : store.tables()) {
            for (byte[] chunk : table.chunks()) {
                size += chunk.length;
            }
        }
        return size + image.queues().stream().mapToLong(FrameBuffer::size).sum();
    }

    void write(BlockKind kind, Image image) throws IOException {
        writeOutline(blocks.begin(kind), image);
        blocks.endTo(out);
        StoreImage store = image.state().store();
        writeInts(store.generations());
        writeInts(store.free());
        for (TableImage table : store.tables()) {
            for (int chunk = 0; chunk < table.chunks().size(); chunk++) {
                byte[] bytes = withOneNaN(image.codebook(), table, chunk);
                writeData(bytes, bytes.length);
            }
        }
        for (FrameBuffer queue : image.queues()) {
            writeData(queue.array(), queue.size());
        }
        endData();
    }

    private static void writeOutline(ByteWriter outline, Image image) {
        StoreImage store = image.state().store();
        outline.varint(image.tickNumber());
        outline.varint(dataSize(image));
        outline.fixed(Long.BYTES, image.state().seed());
        outline.textMap(image.fingerprints());
        outline.varint(store.generations().length);
        outline.varint(store.free().length);
        outline.varint(store.tables().size());
        for (TableImage table : store.tables()) {
            outline.varint(table.types().length);
            for (int type : table.types()) {
                outline.varint(type);
            }
            outline.varint(table.size());
        }
        image.queues().forEach(queue -> outline.varint(queue.size()));
    }

    /** The chunk, or a copy of it if it has NaNs, whose bits differ between processors. */
    private static byte[] withOneNaN(Codebook codebook, TableImage table, int number) {
        byte[] original = table.chunks().get(number);
        byte[] chunk = original;
        int rows = table.rowsIn(number);
        int start = rows * Integer.BYTES;
        for (int type : table.types()) {
            for (Column column : codebook.layout(type).columns()) {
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
