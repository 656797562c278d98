package dev.mecs.diagnostics.assets;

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
import org.sqlite.SQLiteUpdateListener;

/**
 * Opens an asset database, or an empty one for a script, so that neither a build nor a command can hang on it. It is
 * the only class that needs sqlite-jdbc, which may be absent.
 */
public final class Sqlite {
    /** SQLite restarts its count in each statement, so a coarser unit would miss a long series of short statements. */
    private static final int STEPS_PER_COUNT = 1000;

    private Sqlite() {}

    /** The rows of each of MECS's tables, in the order of their numbers. Nothing is written in the file's folder. */
    public static Map<String, List<Row>> read(Path file) throws IOException {
        try {
            if (!AssetReader.isDatabase(file)) return readScript(file);
            return WalDatabase.isInWalMode(file)
                    ? WalDatabase.read(file, Sqlite::readDatabase)
                    : readDatabase(uriOf(file));
        } catch (SQLException e) {
            throw new AssetException(
                    "SQLite cannot read the database: " + AssetReader.reason(e) + ".",
                    "If another program has locked it, save and close it there. If it is damaged, restore a copy.");
        }
    }

    private static Map<String, List<Row>> readDatabase(String uri) throws SQLException {
        try (Connection connection = connect(uri, /* readOnly= */ true)) {
            return new AssetReader(connection).rows();
        }
    }

    private static Map<String, List<Row>> readScript(Path file) throws IOException, SQLException {
        try (Connection connection = openInMemory()) {
            InsertLines lines = new InsertLines();
            connection.unwrap(SQLiteConnection.class).addUpdateListener((change, database, table, row) -> {
                if (change == SQLiteUpdateListener.Type.INSERT) lines.inserted(table, row);
            });
            return AssetReader.ofScript(connection, SqlScript.read(file), lines).rows();
        }
    }

    public static Connection openForWriting(Path file) throws SQLException {
        return connect(uriOf(file), /* readOnly= */ false);
    }

    /** SQLite gets a file as a URI, so that a question mark in a folder's name starts no options. */
    static String uriOf(Path file) {
        return file.toUri().toASCIIString();
    }

    static Connection openInMemory() throws SQLException {
        return connect(":memory:", /* readOnly= */ false);
    }

    private static Connection connect(String address, boolean readOnly) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(readOnly);
        Connection connection = config.createConnection("jdbc:sqlite:" + address);
        limit(connection);
        return connection;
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
