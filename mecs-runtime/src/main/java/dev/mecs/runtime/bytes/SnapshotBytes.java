package dev.mecs.runtime.bytes;

import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.snapshot.BlockFile;
import dev.mecs.runtime.internal.snapshot.FileKind;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferOverflowException;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesOut;

/**
 * Writes and reads snapshots, as the bytes that {@link Snapshot#writeTo} puts in a file. A snapshot has its own schema,
 * so this needs no game. A call that throws leaves the position of the bytes where it was.
 */
@SuppressWarnings("exports") // A transitive requirement would make every modular game compile against Chronicle Bytes.
public final class SnapshotBytes {
    private SnapshotBytes() {}

    /**
     * Appends a snapshot.
     *
     * @throws BufferOverflowException if the bytes have no room for all of it
     */
    public static void write(BytesOut<?> out, Snapshot snapshot) {
        SnapshotData data = SnapshotData.of(snapshot);
        long end = out.writePosition();
        try {
            data.write(out.outputStream());
            end = out.writePosition();
        } catch (IOException wrapped) {
            // Chronicle's stream wraps the exceptions of the bytes behind it.
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : new UncheckedIOException(wrapped);
        } finally {
            out.writePosition(end);
        }
    }

    /**
     * Reads the next snapshot. Other bytes may follow it.
     *
     * @throws EOFException if the bytes end before it does. Read again when more have come
     * @throws IOException with the cause, if it is damaged, no snapshot, or of a newer format
     */
    public static Snapshot read(BytesIn<?> in) throws IOException {
        long start = in.readPosition();
        BlockFile.Source source = (position, into, from, length) -> {
            in.readPosition(start + position);
            PagedRead.read(in, into, from, length);
            return length;
        };
        long end = start;
        try {
            BlockFile file =
                    BlockFile.startOf("The data at byte " + start, source, in.readRemaining(), FileKind.SNAPSHOT);
            Snapshot snapshot = SnapshotData.read(file);
            end += file.size();
            return snapshot;
        } finally {
            in.readPosition(end);
        }
    }
}
