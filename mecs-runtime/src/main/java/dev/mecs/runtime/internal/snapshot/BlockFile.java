package dev.mecs.runtime.internal.snapshot;

import java.io.Closeable;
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

    /** Reads some bytes from a position on, and returns their number, or -1 at the end. */
    private interface Source {
        int read(ByteBuffer into, long position) throws IOException;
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
        Source source = (into, position) -> {
            int length = (int) Math.min(into.remaining(), bytes.length - position);
            into.put(bytes, (int) position, length);
            return length == 0 ? -1 : length;
        };
        return new BlockFile(name, source, bytes.length, () -> {}).checked(kind);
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
            return new BlockFile(path.toString(), channel::read, channel.size(), channel).checked(kind);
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

    long size() {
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
        ByteBuffer buffer = ByteBuffer.wrap(into, 0, length);
        while (buffer.hasRemaining()) {
            if (source.read(buffer, position + buffer.position()) < 0) {
                throw new IOException(name + " was cut short while it was being read.");
            }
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
