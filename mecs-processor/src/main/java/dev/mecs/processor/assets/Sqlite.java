package dev.mecs.processor.assets;

import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.AssetReader;
import dev.mecs.diagnostics.assets.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/**
 * Opens an asset database or SQL script so that a build can neither change it nor hang on it. It is the only class that
 * needs sqlite-jdbc, which may be absent.
 */
final class Sqlite {
    /** SQLite restarts its count in each statement, so a coarser unit would miss a long series of short statements. */
    private static final int STEPS_PER_COUNT = 1000;

    private Sqlite() {}

    /** The rows of each of MECS's tables, in the order of their numbers. */
    static Map<String, List<Row>> read(Path file) throws IOException {
        boolean database = AssetReader.isDatabase(file);
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(database);
        // As a URI, so that a question mark in a folder's name starts no options.
        try (Connection connection = config.createConnection(
                "jdbc:sqlite:" + (database ? file.toUri().toASCIIString() : ":memory:"))) {
            limit(connection);
            return (database ? new AssetReader(connection) : AssetReader.ofScript(connection, file)).rows();
        } catch (SQLException e) {
            throw new AssetException(
                    "SQLite cannot read the database: " + AssetReader.reason(e) + ".",
                    "If another program has locked it, save and close it there. If it is damaged, restore a copy.");
        }
    }

    /** Counting steps ends a script that would never finish, at the same point on every machine. */
    private static void limit(Connection connection) throws SQLException {
        connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        ProgressHandler.setHandler(connection, STEPS_PER_COUNT, new ProgressHandler() {
            private long steps;

            @Override
            protected int progress() {
                steps += STEPS_PER_COUNT;
                return steps > AssetReader.MAX_MILLION_STEPS * 1_000_000L ? 1 : 0;
            }
        });
    }
}
