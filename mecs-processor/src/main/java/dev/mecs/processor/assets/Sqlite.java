package dev.mecs.processor.assets;

import dev.mecs.diagnostics.assets.AssetTables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/**
 * Reads the rows of an asset database or SQL script. It is the only class that needs sqlite-jdbc, which may be absent.
 */
final class Sqlite {
    private static final byte[] HEADER = "SQLite format 3\0".getBytes(StandardCharsets.US_ASCII);
    private static final int MAX_ROWS = 100_000;

    /** Ends a script that would never finish, at the same point on every machine. */
    private static final int MAX_MILLION_STEPS = 100;

    /** SQLite restarts its count in each statement, so a coarser unit would miss a long series of short statements. */
    private static final int STEPS_PER_COUNT = 1000;

    private static final int MAX_TABLE_MIB = 256;
    private static final int PAGE_BYTES = 4096;

    /** Enough of a value for {@link Row} to see that it is too long, whatever its characters are. */
    private static final int MAX_CELL_BYTES = 4 * (Row.MAX_TEXT + 1);

    private static final String INIT = "mecs.jar assets init creates the tables and columns that MECS reads.";

    private final Connection connection;
    private long steps;

    private Sqlite(Connection connection) throws SQLException {
        this.connection = connection;
        connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        ProgressHandler.setHandler(connection, STEPS_PER_COUNT, new ProgressHandler() {
            @Override
            protected int progress() {
                steps += STEPS_PER_COUNT;
                return isOutOfSteps() ? 1 : 0;
            }
        });
    }

    private boolean isOutOfSteps() {
        return steps > MAX_MILLION_STEPS * 1_000_000L;
    }

    /** The rows of each of MECS's tables, in the order of their numbers. */
    static Map<String, List<Row>> read(Path file) throws IOException {
        boolean database;
        try (InputStream bytes = Files.newInputStream(file)) {
            database = Arrays.equals(bytes.readNBytes(HEADER.length), HEADER);
        }
        try (Connection assets = database ? openReadOnly(file) : openInMemory();
                Connection blank = openInMemory()) {
            Sqlite expected = new Sqlite(blank);
            expected.run(SqlScript.split(AssetTables.script("")));
            Sqlite actual = new Sqlite(assets);
            if (!database) actual.run(SqlScript.read(file));
            actual.checkVersion();
            Map<String, List<Row>> rows = new HashMap<>();
            for (String table : expected.tables()) {
                rows.put(table, actual.rows(table, expected.columns(table)));
            }
            return rows;
        } catch (SQLException e) {
            throw new AssetException(
                    "SQLite cannot read the database: " + reason(e) + ".",
                    "If another program has locked it, save and close it there. If it is damaged, restore a copy.");
        }
    }

    private static Connection openReadOnly(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        // As a URI, so that a question mark in a folder's name starts no options.
        return config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
    }

    private static Connection openInMemory() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setPageSize(PAGE_BYTES);
        config.setMaxPageCount((MAX_TABLE_MIB << 20) / PAGE_BYTES);
        return config.createConnection("jdbc:sqlite::memory:");
    }

    private void run(List<SqlScript.Statement> script) {
        for (SqlScript.Statement statement : script) {
            try (PreparedStatement prepared = connection.prepareStatement(statement.sql())) {
                prepared.execute();
            } catch (SQLException e) {
                throw new AssetException(
                        "The statement on line " + statement.line() + " fails: " + whyStopped(e) + ".",
                        "Correct it. The script runs on an empty database, so it must create its tables first.");
            }
        }
    }

    private String whyStopped(SQLException e) {
        if (isOutOfSteps()) return "the script takes more than " + MAX_MILLION_STEPS + " million steps";
        return e.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code
                ? "the script's tables take more than " + MAX_TABLE_MIB + " MiB"
                : reason(e);
    }

    private static String reason(SQLException e) {
        String message = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
        return AssetException.printable(message, 200);
    }

    /** Runs first, since another version may have other tables. */
    private void checkVersion() throws SQLException {
        List<Row> rows = rows("mecs_database", List.of("version"));
        if (rows.size() != 1) {
            throw new AssetException(
                    "The table mecs_database has " + rows.size() + " rows instead of one.",
                    "Keep one, with the version " + AssetTables.VERSION + " and your Java package.");
        }
        String version = rows.get(0).text("version");
        if (!version.equals(Integer.toString(AssetTables.VERSION))) {
            throw new AssetException(
                    "The table mecs_database gives the version " + AssetException.quote(version)
                            + ", but this MECS reads version " + AssetTables.VERSION + ".",
                    "Use the MECS that the database was made for, or a later one.");
        }
    }

    private List<String> tables() throws SQLException {
        return names("SELECT lower(name) FROM sqlite_master WHERE type = 'table' ORDER BY rowid");
    }

    private List<String> columns(String table) throws SQLException {
        return names("SELECT lower(name) FROM pragma_table_xinfo('" + table + "')");
    }

    private List<String> names(String query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet results = statement.executeQuery()) {
            List<String> names = new ArrayList<>();
            while (results.next()) {
                names.add(results.getString(1));
            }
            return names;
        }
    }

    private List<Row> rows(String table, List<String> columns) throws SQLException {
        if (!tables().contains(table)) {
            throw new AssetException("The table " + table + " is missing.", INIT);
        }
        List<String> present = columns(table);
        for (String column : columns) {
            if (!present.contains(column)) {
                throw new AssetException("The table " + table + " has no column " + column + ".", INIT);
            }
        }
        if (!names("SELECT rowid FROM " + table + " LIMIT 1 OFFSET " + MAX_ROWS).isEmpty()) {
            throw new AssetException(
                    "The table " + table + " has more than " + MAX_ROWS + " rows.",
                    "Rows declare types. Keep the data of single entities in tables of your own.");
        }
        String query = columns.stream()
                .map(column -> "CAST(substr(CAST(" + column + " AS BLOB), 1, " + MAX_CELL_BYTES + ") AS TEXT)")
                .collect(Collectors.joining(", ", "SELECT rowid, ", " FROM " + table + " ORDER BY rowid"));
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet results = statement.executeQuery()) {
            List<Row> rows = new ArrayList<>();
            while (results.next()) {
                Map<String, String> cells = new HashMap<>();
                for (int i = 0; i < columns.size(); i++) {
                    String cell = results.getString(i + 2);
                    cells.put(columns.get(i), cell == null || cell.isEmpty() ? "" : cell);
                }
                // The copy and the shared empty text let a table at its limit fit a small heap.
                rows.add(new Row(table, results.getLong(1), Map.copyOf(cells)));
            }
            return rows;
        }
    }
}
