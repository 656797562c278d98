package dev.mecs.runtime.internal.snapshot;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A temporary file that is cleaned up even after a crash. It is locked before its first byte is written, and the system
 * drops the lock when the process dies. Creating one sweeps its folder, deleting those whose lock is gone.
 */
public final class TemporaryFile implements Closeable {
    private static final Pattern NAME = Pattern.compile("(mecs-[0-9a-f]{16})(-[0-9]+)?\\.tmp");

    /**
     * Where the lock proves nothing, age decides: an empty file may be about to be locked, and some disks have no
     * locks.
     */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    /** A large folder is listed less often, or many saves in one folder would be quadratic. */
    private static final int ENTRIES_PER_FILE = 64;

    private static final int MAX_REMEMBERED = 256;
    private static final Map<Path, Integer> SWEEPS_TO_SKIP = new HashMap<>();

    // This process's files. A sweep never opens them, since closing any channel to a file drops all of a process's
    // locks on it.
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final String stem =
            "mecs-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private final Path path;
    private final FileChannel channel;

    public TemporaryFile(Path folder, FileAttribute<?>... attributes) throws IOException {
        sweep(folder);
        path = folder.resolve(stem + ".tmp");
        // Before the file exists, so that no other thread's sweep can find it unlisted.
        OWN.add(stem);
        try {
            channel =
                    FileChannel.open(path, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes);
        } catch (IOException | RuntimeException e) {
            OWN.remove(stem);
            throw e;
        }
        try {
            channel.tryLock();
        } catch (IOException noLocksHere) {
            // A sweep cannot lock it either, and goes by its age.
        }
    }

    public Path path() {
        return path;
    }

    public FileChannel channel() {
        return channel;
    }

    /** A name for a further file, which no sweep deletes as long as this one is there. */
    public Path companion(long number) {
        return path.resolveSibling(stem + "-" + number + ".tmp");
    }

    /** Deletes the file, unless it has been moved. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
        } finally {
            OWN.remove(stem);
        }
    }

    /** Deletes abandoned files. Failures are ignored, since a folder that cannot be listed may still take a file. */
    private static void sweep(Path folder) {
        if (!isSweepDue(folder)) {
            return;
        }
        int entries = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                entries++;
                deleteIfAbandoned(file);
            }
        } catch (IOException | DirectoryIteratorException unlistable) {
            // If the folder is unusable, creating the file reports that.
        }
        skipSweeps(folder, entries / ENTRIES_PER_FILE);
    }

    private static synchronized boolean isSweepDue(Path folder) {
        return SWEEPS_TO_SKIP.computeIfPresent(folder, (key, left) -> left == 0 ? null : left - 1) == null;
    }

    private static synchronized void skipSweeps(Path folder, int count) {
        if (SWEEPS_TO_SKIP.size() == MAX_REMEMBERED) {
            SWEEPS_TO_SKIP.clear();
        }
        SWEEPS_TO_SKIP.put(folder, count);
    }

    private static void deleteIfAbandoned(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        try {
            if (name.matches() && !OWN.contains(name.group(1))) {
                Path locked = file.resolveSibling(name.group(1) + ".tmp");
                if (Files.notExists(locked) || isAbandoned(locked)) Files.delete(file);
            }
        } catch (IOException | OverlappingFileLockException notOurs) {
            // It is another user's, its writer has just renamed it, or another thread is deleting it.
        }
    }

    private static boolean isAbandoned(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        boolean old = Files.getLastModifiedTime(file)
                .toInstant()
                .isBefore(Instant.now().minus(ABANDONED_AFTER));
        try (FileChannel other = FileChannel.open(file, StandardOpenOption.READ)) {
            return (old || other.size() > 0) && other.tryLock(0, Long.MAX_VALUE, true) != null;
        } catch (IOException noLocksHere) {
            return old;
        }
    }
}
