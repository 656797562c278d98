package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.spi.LittleEndian;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * An open snapshot or recording file, whose header has been checked. Bytes that are appended after it was opened are
 * not seen.
 */
public final class BlockFile implements Closeable {
    private final String name;
    private final Source source;
    private final Closeable resource;
    private final long size;

    /** Where the bytes are. */
    public interface Source {
        /** Reads up to {@code length} bytes from a position on, and returns their number, or -1 at the end. */
        int read(long position, byte[] into, int from, int length) throws IOException;
    }

    /** Reads from a file, and throws {@link IllegalArgumentException} for contents that make no sense. */
    public interface Parser<T> {
        T parse() throws IOException;
    }

    private BlockFile(String name, Source source, long size, Closeable resource) {
        this.name = name;
        this.source = source;
        this.size = size;
        this.resource = resource;
    }

    /** Reads from an array, such as a snapshot that came over the network. */
    static BlockFile of(String name, byte[] bytes, FileKind kind) throws IOException {
        Source source = (position, into, from, length) -> {
            System.arraycopy(bytes, (int) position, into, from, length);
            return length;
        };
        return new BlockFile(name, source, bytes.length, () -> {}).checked(kind);
    }

    /**
     * The file at the start of a source in which other bytes may follow. It ends with its first END block.
     *
     * @throws EOFException if the source ends before that
     */
    public static BlockFile startOf(String name, Source source, long available, FileKind kind) throws IOException {
        BlockFile whole = new BlockFile(name, source, available, () -> {}).checked(kind);
        return new BlockFile(name, source, whole.parse(whole::findEnd), () -> {});
    }

    /** Follows the blocks' lengths, which their checksums have not confirmed yet. */
    private long findEnd() throws IOException {
        byte[] head = new byte[BlockKind.HEAD_SIZE];
        long position = FileKind.HEADER_SIZE;
        while (size - position >= BlockKind.OVERHEAD) {
            read(position, head, head.length);
            long length = Integer.toUnsignedLong(LittleEndian.getInt(head, 1));
            boolean last = BlockKind.of(head[0]) == BlockKind.END;
            ByteReader.require(length <= (last ? 0 : ByteWriter.MAX_SIZE), "A block has a false length.");
            position += length + BlockKind.OVERHEAD;
            if (last) return position;
        }
        throw new EOFException(name + " is cut short: it ends after " + size + " bytes, before its last block.");
    }

    public static BlockFile open(Path path, FileKind kind) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a folder, not a " + kind.noun() + ".");
        }
        if (Files.notExists(path)) {
            throw new NoSuchFileException(path.toString(), null, "there is no such file.");
        }
        FileChannel channel = FileChannel.open(path);
        try {
            Source source =
                    (position, into, from, length) -> channel.read(ByteBuffer.wrap(into, from, length), position);
            return new BlockFile(path.toString(), source, channel.size(), channel).checked(kind);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private BlockFile checked(FileKind kind) throws IOException {
        byte[] header = new byte[(int) Math.min(size, FileKind.HEADER_SIZE)];
        read(0, header, header.length);
        kind.checkHeader(header, name);
        return this;
    }

    public long size() {
        return size;
    }

    public BlockReader blocks() {
        return new BlockReader(this, FileKind.HEADER_SIZE);
    }

    /** Runs a parser, and reports what it rejects as damage to this file. */
    public <T> T parse(Parser<T> parser) throws IOException {
        try {
            return parser.parse();
        } catch (IllegalArgumentException e) {
            throw new IOException(name + " is damaged. " + e.getMessage(), e);
        }
    }

    /** Whether the file ends with an END block. If so, a broken block before that is damage, and not truncation. */
    public boolean endsProperly() throws IOException {
        BlockWriter expected = new BlockWriter();
        expected.begin(BlockKind.END);
        byte[] last = new byte[BlockKind.OVERHEAD];
        read(size - last.length, last, last.length);
        return Arrays.equals(last, 0, last.length, expected.end().array(), 0, last.length);
    }

    void read(long position, byte[] into, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int count = source.read(position + done, into, done, length - done);
            if (count < 0) {
                throw new IOException(name + " was cut short while it was being read.");
            }
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        resource.close();
    }

    @Override
    public String toString() {
        return name;
    }
}
