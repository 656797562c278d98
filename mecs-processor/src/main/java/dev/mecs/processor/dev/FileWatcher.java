package dev.mecs.processor.dev;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files whose contents have changed. It polls, since Java's watch service takes seconds on macOS, and since a
 * comparison of two listings does not care how an editor saves.
 */
final class FileWatcher {
    /** Changes less than this far apart are one save. */
    private static final long SETTLE_MILLIS = 60;

    private record Stamp(
            FileTime modified, long size, @Nullable Object identity) {}

    private final Map<Path, Predicate<String>> roots = new LinkedHashMap<>();
    private final Map<Path, Long> hashes = new HashMap<>();
    private Map<Path, Stamp> known = Map.of();

    /** Watches a file, or the files in a folder that have such a name. */
    void watch(Path root, Predicate<String> names) {
        roots.put(root, names);
    }

    /** Whether any file has been touched since the last {@link #takeChanges}. */
    boolean isTouched() throws IOException {
        return !scan().equals(known);
    }

    /** Waits until the files are at rest, and gives those that are new, gone or different since the last call. */
    Set<Path> takeChanges() throws IOException, InterruptedException {
        Map<Path, Stamp> now = scan();
        Map<Path, Stamp> before = known;
        while (!now.equals(before)) {
            Thread.sleep(SETTLE_MILLIS);
            before = now;
            now = scan();
        }
        Set<Path> files = new TreeSet<>(known.keySet());
        files.addAll(now.keySet());
        Set<Path> changed = new TreeSet<>();
        for (Path file : files) {
            if (Objects.equals(known.get(file), now.get(file))) continue;
            Long hash = hashOf(file);
            if (!Objects.equals(hash, hash == null ? hashes.remove(file) : hashes.put(file, hash))) changed.add(file);
        }
        known = now;
        return changed;
    }

    /** The files that were there at the last {@link #takeChanges}. */
    Set<Path> files() {
        return known.keySet();
    }

    private static @Nullable Long hashOf(Path file) {
        CRC32C hash = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), hash)) {
            return in.transferTo(OutputStream.nullOutputStream()) << 32 | hash.getValue();
        } catch (IOException goneOrLocked) {
            return null;
        }
    }

    private Map<Path, Stamp> scan() throws IOException {
        Map<Path, Stamp> found = new HashMap<>();
        for (Map.Entry<Path, Predicate<String>> root : roots.entrySet()) {
            Files.walkFileTree(
                    root.getKey(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                            String name = file.getFileName().toString();
                            // An editor makes an empty log as soon as it opens a database.
                            boolean emptyLog = name.endsWith("-wal") && about.size() == 0;
                            if (!name.startsWith(".")
                                    && !emptyLog
                                    && root.getValue().test(name)) {
                                found.put(file, new Stamp(about.lastModifiedTime(), about.size(), about.fileKey()));
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException gone) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        }
        return found;
    }
}
