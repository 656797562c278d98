package dev.mecs.runtime.internal.persist;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * Names the unfinished files of {@link AtomicFile}, and deletes those that a killed process left. Only its age tells
 * such a file from one that another process is writing. A wrong guess makes that save fail, and harms no file.
 */
final class Leftovers {
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);
    private static final Pattern NAME = Pattern.compile("mecs-[0-9a-f]{16}\\.tmp");
    private static final int MAX_REMEMBERED = 256;

    // Listing a folder for every save would make many saves in one folder quadratic.
    private static final Set<Path> SWEPT = new HashSet<>();
    private static long sweptSince = System.nanoTime();

    private Leftovers() {}

    static Path newName(Path folder) {
        return folder.resolve(
                "mecs-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    /** Does what it can: a folder that cannot be listed may still take a save. */
    static void sweep(Path folder) {
        if (!isDue(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, Leftovers::isUnfinished)) {
            files.forEach(Leftovers::deleteIfAbandoned);
        } catch (IOException | DirectoryIteratorException unlistable) {
            // The save itself reports what matters.
        }
    }

    private static synchronized boolean isDue(Path folder) {
        if (SWEPT.size() == MAX_REMEMBERED || System.nanoTime() - sweptSince > ABANDONED_AFTER.toNanos()) {
            SWEPT.clear();
            sweptSince = System.nanoTime();
        }
        return SWEPT.add(folder);
    }

    private static boolean isUnfinished(Path file) {
        return NAME.matcher(file.getFileName().toString()).matches();
    }

    private static void deleteIfAbandoned(Path file) {
        try {
            Instant written =
                    Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toInstant();
            if (written.plus(ABANDONED_AFTER).isBefore(Instant.now())) {
                Files.delete(file);
            }
        } catch (IOException notOurs) {
            // It is another user's, or its writer has just renamed it.
        }
    }
}
