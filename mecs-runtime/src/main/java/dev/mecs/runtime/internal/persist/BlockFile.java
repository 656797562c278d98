package dev.mecs.runtime.internal.persist;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** A snapshot or a recording that is open for reading, at the size that it had then. */
final class BlockFile implements Closeable {
    private final Path path;
    private final FileChannel channel;
    private final long size;

    /** Reads from a file, and throws {@link IllegalArgumentException} for contents that make no sense. */
    interface Parser<T> {
        T parse() throws IOException;
    }

    private BlockFile(Path path, FileChannel channel) throws IOException {
        this.path = path;
        this.channel = channel;
        size = channel.size();
    }

    static BlockFile open(Path path, FileKind kind) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a folder, not a " + kind.noun() + ".");
        }
        if (Files.notExists(path)) {
            throw new NoSuchFileException(path.toString(), null, "there is no such file.");
        }
        FileChannel channel = FileChannel.open(path);
        try {
            BlockFile file = new BlockFile(path, channel);
            byte[] header = new byte[(int) Math.min(file.size, FileKind.HEADER_SIZE)];
            file.read(0, header, header.length);
            kind.checkHeader(header, path);
            return file;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    long size() {
        return size;
    }

    BlockReader blocks() {
        return new BlockReader(this, FileKind.HEADER_SIZE);
    }

    /** Runs a parser, and blames the file for what it refuses. */
    <T> T parse(Parser<T> parser) throws IOException {
        try {
            return parser.parse();
        } catch (IllegalArgumentException e) {
            throw new IOException(path + " is damaged. " + e.getMessage(), e);
        }
    }

    /** Whether its last bytes are an END block, so that a broken block before them is damage and no cut. */
    boolean endsProperly() throws IOException {
        BlockWriter expected = new BlockWriter();
        expected.begin(BlockKind.END);
        byte[] last = new byte[BlockKind.OVERHEAD];
        read(size - last.length, last, last.length);
        return Arrays.equals(last, 0, last.length, expected.end().array(), 0, last.length);
    }

    void read(long position, byte[] into, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(into, 0, length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, position + buffer.position()) < 0) {
                throw new IOException(path + " was cut short while it was being read.");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
