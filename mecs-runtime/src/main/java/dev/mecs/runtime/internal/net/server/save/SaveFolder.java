package dev.mecs.runtime.internal.net.server.save;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which one server keeps its rooms. Each room is one file, a snapshot with its seats, so a kill leaves
 * either the old save or the new. An empty file beside it marks a room that is open, and is resumed at the next start.
 *
 * <p>A save counts as missing only if this is still the folder that was locked, and the file is certainly not in it.
 */
public final class SaveFolder implements Closeable {
    // The prefix avoids file names that some systems reserve, such as "con".
    private static final String PREFIX = "room-";
    private static final String SAVE = ".save";
    private static final String OPEN = ".open";

    /** Release 0.1.0 kept the seats of an open room in a second file. */
    private static final String VERSION_1_SEATS = ".seats";

    private static final String LOCK = "server.lock";

    /** Closing any channel of a file drops the process's lock on it, so a second server must not even open one. */
    private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final Migration migration;
    private final AtomicInteger saves = new AtomicInteger();
    private @Nullable FileChannel lock;
    private @Nullable Object identity;
    private volatile boolean closed;

    private SaveFolder(Path folder, Migration migration) {
        this.folder = folder;
        this.migration = migration;
    }

    /** Makes the folder if need be, and takes it for this server. It refuses one that is in use or read-only. */
    public static SaveFolder open(Path path, Migration migration) throws IOException {
        SaveFolder saves;
        try {
            saves = new SaveFolder(Files.createDirectories(path).toRealPath(), migration);
        } catch (IOException e) {
            throw unusable(path, e);
        }
        if (!LOCKED_HERE.add(saves.folder)) {
            throw saves.inUse();
        }
        try {
            saves.prepare();
            return saves;
        } catch (IOException | RuntimeException e) {
            saves.close();
            throw e;
        }
    }

    private void prepare() throws IOException {
        boolean locked;
        try {
            locked = tryLock(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (locked) {
                Path trial = folder.resolve("server.trial");
                AtomicFile.write(trial, out -> out.write(0));
                Files.delete(trial);
                saves.set(rooms(SAVE).size());
                if (folder.getParent() != null) AtomicFile.syncFolder(folder.getParent());
            }
        } catch (IOException e) {
            throw unusable(folder, e);
        }
        if (!locked) throw inUse();
    }

    private static IOException unusable(Path folder, IOException cause) {
        return new IOException("Rooms cannot be saved in " + folder + ", which cannot be written: " + cause, cause);
    }

    private IOException inUse() {
        return new IOException("Another server is saving its rooms in " + folder + ". Give each its own folder.");
    }

    private synchronized boolean tryLock(OpenOption... options) throws IOException {
        if (lock != null) lock.close();
        identity = null;
        lock = FileChannel.open(folder.resolve(LOCK), options);
        if (lock.tryLock() == null) return false;
        identity = currentIdentity();
        return true;
    }

    private Object currentIdentity() throws IOException {
        return Objects.requireNonNullElse(
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey(), folder);
    }

    /**
     * Checks that the path still leads to the save folder. An unmounted disk leaves another folder at that path, which
     * lacks the lock file. A copy of the real folder has it, and is locked anew.
     */
    private synchronized void checkReachable() throws IOException {
        if (closed) throw new IOException("The server has stopped.");
        try {
            if (!currentIdentity().equals(identity) && !tryLock(StandardOpenOption.WRITE)) throw inUse();
        } catch (NoSuchFileException e) {
            throw new IOException(folder + " has been moved, deleted or unmounted.", e);
        }
    }

    public Path certificate() {
        return folder.resolve("development.pem");
    }

    private Path file(String room, String suffix) {
        return folder.resolve(PREFIX + room + suffix);
    }

    private boolean exists(String room, String suffix) throws IOException {
        try {
            Files.readAttributes(file(room, suffix), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return true;
        } catch (NoSuchFileException missing) {
            checkReachable();
            return false;
        }
    }

    private SortedSet<String> rooms(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith(PREFIX) && name.endsWith(suffix))
                    .map(name -> name.substring(PREFIX.length(), name.length() - suffix.length()))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /** The rooms that were open when the last server stopped or was killed. */
    public SortedSet<String> openRooms() throws IOException {
        SortedSet<String> open = rooms(OPEN);
        open.addAll(rooms(VERSION_1_SEATS));
        open.retainAll(rooms(SAVE));
        return open;
    }

    /** How many rooms have a save. */
    public int size() {
        return saves.get();
    }

    public boolean has(String room) throws IOException {
        return exists(room, SAVE);
    }

    /** Whether the room has a save that clients may be about to return to. */
    public boolean wasOpen(String room) throws IOException {
        return has(room) && (exists(room, OPEN) || exists(room, VERSION_1_SEATS));
    }

    /** Restores the simulation from the room's save, and returns its seats. */
    public SavedRoom load(String room, Simulation simulation) throws IOException {
        SnapshotData snapshot = SnapshotData.read(file(room, SAVE));
        simulation.restore(snapshot, migration);
        if (snapshot.seats().length > 0) {
            return decode(file(room, SAVE), snapshot.seats());
        }
        if (!exists(room, VERSION_1_SEATS)) {
            return SavedRoom.UNKNOWN;
        }
        Path seats = file(room, VERSION_1_SEATS);
        if (Files.size(seats) > ByteWriter.MAX_SIZE) {
            throw new IOException(seats + " is damaged. It is too large.");
        }
        return decode(seats, Files.readAllBytes(seats));
    }

    private static SavedRoom decode(Path file, byte[] bytes) throws IOException {
        try {
            return SavedRoom.decode(bytes);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is damaged. " + e.getMessage(), e);
        }
    }

    /** Replaces the save of an open room, and calls {@code progress} as its bytes are written. */
    void write(String room, SnapshotData snapshot, Runnable progress) throws IOException {
        checkReachable();
        boolean isNew = !has(room);
        // The marker is created first, so that the save's sync of the folder covers it too.
        if (!exists(room, OPEN)) Files.createFile(file(room, OPEN));
        AtomicFile.write(
                file(room, SAVE),
                out -> snapshot.write(new FilterOutputStream(out) {
                    @Override
                    public void write(byte[] bytes, int from, int length) throws IOException {
                        if (closed) throw new IOException("The server has stopped.");
                        out.write(bytes, from, length);
                        progress.run();
                    }
                }));
        if (isNew) saves.incrementAndGet();
        Files.deleteIfExists(file(room, VERSION_1_SEATS));
    }

    /** Leaves the room's save to be resumed when a client next asks for it. */
    void markClosed(String room) throws IOException {
        checkReachable();
        Files.deleteIfExists(file(room, OPEN));
    }

    void delete(String room) throws IOException {
        checkReachable();
        if (Files.deleteIfExists(file(room, SAVE))) saves.decrementAndGet();
        Files.deleteIfExists(file(room, VERSION_1_SEATS));
        Files.deleteIfExists(file(room, OPEN));
        AtomicFile.syncFolder(folder);
    }

    /** Lets another server have the folder. */
    @Override
    public synchronized void close() throws IOException {
        if (closed) return;
        closed = true;
        try {
            if (lock != null) lock.close();
        } finally {
            LOCKED_HERE.remove(folder);
        }
    }
}
