package dev.mecs.diagnostics.assets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Reads a database in WAL mode without writing beside it. SQLite keeps the latest commits of such a database in a log,
 * and even a read-only connection creates that log and its index, leaves them behind, and fails in a read-only folder.
 *
 * <p>So the database is opened as immutable if it has no log, and is otherwise copied together with the log. Neither
 * way takes a lock, so the result counts only if no editor has moved pages into the database meanwhile.
 */
public final class WalDatabase {
    private static final String LOG = "-wal";
    private static final String INDEX = "-shm";
    private static final int READ_VERSION_OFFSET = 19;
    private static final int WAL_VERSION = 2;
    private static final int LOG_HEADER_BYTES = 32;
    private static final int MAX_ATTEMPTS = 10;

    /** Reads a file, which is given as a URI with SQLite's options. */
    interface Reader<T> {
        T read(String uri) throws SQLException;
    }

    /** The header of the log changes whenever SQLite starts it afresh, and is empty if there is no log. */
    private record Version(FileTime modified, String logHeader) {}

    private WalDatabase() {}

    /** The file for a database's latest commits, which need not exist. SQLite puts it beside the target of a link. */
    public static Path logOf(Path database) throws IOException {
        return Path.of((Files.isSymbolicLink(database) ? database.toRealPath() : database) + LOG);
    }

    static boolean isInWalMode(Path database) throws IOException {
        byte[] header = startOf(database, READ_VERSION_OFFSET + 1);
        return header.length > READ_VERSION_OFFSET && header[READ_VERSION_OFFSET] == WAL_VERSION;
    }

    static <T> T read(Path database, Reader<T> reader) throws IOException, SQLException {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Optional<T> result = readUnlessChanged(database, reader);
            if (result.isPresent()) return result.get();
        }
        throw new AssetException(
                "Another program keeps changing the database.", "Build again when it has finished writing.");
    }

    private static <T> Optional<T> readUnlessChanged(Path database, Reader<T> reader) throws IOException, SQLException {
        Version before = versionOf(database);
        try {
            T result = before.logHeader().isEmpty()
                    ? reader.read(Sqlite.uriOf(database) + "?immutable=1")
                    : readCopy(database, reader);
            return versionOf(database).equals(before) ? Optional.of(result) : Optional.empty();
        } catch (IOException | SQLException | AssetException failure) {
            // A database that was changed halfway through may look damaged.
            if (versionOf(database).equals(before)) throw failure;
            return Optional.empty();
        }
    }

    private static <T> T readCopy(Path database, Reader<T> reader) throws IOException, SQLException {
        Path folder = Files.createTempDirectory("mecs-assets");
        Path copy = folder.resolve("copy");
        try {
            // The log comes second, so that it has every page that was moved into the database during its copying.
            Files.copy(database, copy);
            Files.copy(logOf(database), logOf(copy));
            return reader.read(Sqlite.uriOf(copy));
        } finally {
            for (Path file : List.of(copy, logOf(copy), Path.of(copy + INDEX), folder)) {
                // Unlike Files.delete, this also deletes the copy of a read-only file on Windows.
                file.toFile().delete();
            }
        }
    }

    private static Version versionOf(Path database) throws IOException {
        FileTime modified = Files.getLastModifiedTime(database);
        try {
            return new Version(modified, HexFormat.of().formatHex(startOf(logOf(database), LOG_HEADER_BYTES)));
        } catch (NoSuchFileException noLog) {
            return new Version(modified, "");
        }
    }

    private static byte[] startOf(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(bytes);
        }
    }
}
