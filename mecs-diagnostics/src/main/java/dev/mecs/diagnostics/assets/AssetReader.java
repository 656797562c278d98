package dev.mecs.diagnostics.assets;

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
import java.util.stream.IntStream;

/**
 * Reads the rows of an asset database of any version, as those of the latest. What its version lacks reads as empty,
 * even if the user has a table or column of that name.
 */
public final class AssetReader {
    /** A connection from {@link Sqlite} is interrupted after this many million of SQLite's steps. */
    static final int MAX_MILLION_STEPS = 100;

    static final int MAX_ROWS = 100_000;

    private static final byte[] HEADER = "SQLite format 3\0".getBytes(StandardCharsets.US_ASCII);

    private static final int MAX_TABLE_MIB = 256;
    private static final int PAGE_BYTES = 4096;
    private static final int SQLITE_INTERRUPT = 9;
    private static final int SQLITE_FULL = 13;

    private static final String INIT = "mecs.jar assets init creates the tables and columns that MECS reads.";
    private static final String UPGRADE = "mecs.jar assets upgrade adds those of a later version to an earlier file.";

    private final Connection connection;
    private final InsertLines lines;

    AssetReader(Connection connection) {
        this(connection, new InsertLines());
    }

    private AssetReader(Connection connection, InsertLines lines) {
        this.connection = connection;
        this.lines = lines;
    }

    /** Whether a file is a SQLite database. Any other is taken for a script, whatever its name. */
    public static boolean isDatabase(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return Arrays.equals(bytes.readNBytes(HEADER.length), HEADER);
        }
    }

    /** Runs a script in an empty database, which should be in memory. */
    static AssetReader ofScript(Connection empty, List<SqlScript.Statement> script) throws SQLException {
        return ofScript(empty, script, new InsertLines());
    }

    /** Also gives the rows their lines. The connection must tell {@code lines} of each insertion. */
    static AssetReader ofScript(Connection empty, List<SqlScript.Statement> script, InsertLines lines)
            throws SQLException {
        AssetReader reader = new AssetReader(empty, lines);
        reader.execute("PRAGMA temp_store = MEMORY");
        reader.execute("PRAGMA page_size = " + PAGE_BYTES);
        reader.execute("PRAGMA max_page_count = " + (MAX_TABLE_MIB << 20) / PAGE_BYTES);
        for (SqlScript.Statement statement : script) {
            try {
                reader.execute(statement.sql());
                lines.finished(statement);
            } catch (SQLException e) {
                throw new AssetException(
                                "The statement on line " + statement.line() + " fails: " + whyStopped(e) + ".",
                                "Correct it. The script runs on an empty database, so it must create its tables first."
                                        + (reason(e).matches("(?s).*(no such (table|column)|no column named).*")
                                                ? " " + UPGRADE
                                                : ""))
                        .onLine(statement.line());
            }
        }
        return reader;
    }

    void execute(String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    private static String whyStopped(SQLException e) {
        return e.getErrorCode() == SQLITE_FULL
                ? "the script's tables take more than " + MAX_TABLE_MIB + " MiB"
                : reason(e);
    }

    /** SQLite's own words for a failure, without the driver's. */
    public static String reason(SQLException e) {
        if (e.getErrorCode() == SQLITE_INTERRUPT) {
            return "the file's SQL takes more than " + MAX_MILLION_STEPS + " million steps";
        }
        String message = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
        return AssetException.printable(message, 200);
    }

    /** The rows of each table of the latest version, in the order of their numbers. */
    public Map<String, List<Row>> rows() throws SQLException {
        int version = version();
        Map<String, List<Row>> rows = new HashMap<>();
        for (AssetTables.Table table : AssetTables.TABLES) {
            rows.put(table.name(), table.since() > version ? List.of() : rows(table.name(), table.columns(), version));
        }
        return rows;
    }

    /** Reads nothing else, since a later version may have other tables. */
    int version() throws SQLException {
        List<Row> rows = rows("mecs_database", List.of(new AssetTables.Column("version", 1, "INTEGER")), 1);
        if (rows.size() != 1) {
            throw new AssetException(
                    "The table mecs_database has " + rows.size() + " rows instead of one.",
                    "Keep one, with the version of the tables and your Java package.");
        }
        String version = rows.get(0).text("version");
        return IntStream.rangeClosed(1, AssetTables.VERSION)
                .filter(known -> version.equals(Integer.toString(known)))
                .findFirst()
                .orElseThrow(() -> new AssetException(
                        "The table mecs_database gives the version " + AssetException.quote(version)
                                + ", but this MECS reads versions 1 to " + AssetTables.VERSION + ".",
                        "Use the MECS that the database was made for, or a later one."));
    }

    /** Refuses an upgrade that would give a meaning to a table or column of the user's own. */
    void checkNewNamesAreFree() throws SQLException {
        int version = version();
        for (AssetTables.Table table : AssetTables.TABLES) {
            List<String> present = columns(table.name());
            if (table.since() > version && !present.isEmpty()) throw taken("a table " + table.name());
            for (AssetTables.Column column : table.columns()) {
                if (column.since() > version && present.contains(column.name())) {
                    throw taken("a column " + column.name() + " in " + table.name());
                }
            }
        }
    }

    private static AssetException taken(String what) {
        return new AssetException(
                "It has " + what + " of its own, and version " + AssetTables.VERSION + " needs that name.",
                "Rename yours first.");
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

    private void checkTable(String table, List<AssetTables.Column> columns, int version) throws SQLException {
        String fix = version == 1 ? INIT : INIT + " If you raised the version by hand, set it back: " + UPGRADE;
        if (!names("SELECT lower(name) FROM sqlite_master WHERE type = 'table'").contains(table)) {
            throw new AssetException("The table " + table + " is missing.", fix);
        }
        List<String> present = columns(table);
        for (AssetTables.Column column : columns) {
            if (column.since() <= version && !present.contains(column.name())) {
                throw new AssetException("The table " + table + " has no column " + column.name() + ".", fix);
            }
        }
        if (!names("SELECT rowid FROM " + table + " LIMIT 1 OFFSET " + MAX_ROWS).isEmpty()) {
            throw new AssetException(
                    "The table " + table + " has more than " + MAX_ROWS + " rows.",
                    "Rows declare types. Keep the data of single entities in tables of your own.");
        }
    }

    private List<Row> rows(String table, List<AssetTables.Column> columns, int version) throws SQLException {
        checkTable(table, columns, version);
        String query = columns.stream()
                .map(column -> column.since() > version ? "NULL" : startOf(column.name()))
                .collect(Collectors.joining(", ", "SELECT rowid, ", " FROM " + table + " ORDER BY rowid"));
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet results = statement.executeQuery()) {
            List<Row> rows = new ArrayList<>();
            while (results.next()) {
                Map<String, String> cells = new HashMap<>();
                for (int i = 0; i < columns.size(); i++) {
                    String cell = results.getString(i + 2);
                    cells.put(columns.get(i).name(), cell == null || cell.isEmpty() ? "" : cell);
                }
                long number = results.getLong(1);
                // The copy and the shared empty text let a table at its limit fit a small heap.
                rows.add(new Row(table, number, lines.lineOf(table, number), Map.copyOf(cells)));
            }
            return rows;
        }
    }

    /** Enough of a value for {@link Row} to see that it is too long, whatever its characters are. */
    private static String startOf(String column) {
        return "CAST(substr(CAST(" + column + " AS BLOB), 1, " + 4 * (Row.maxLength(column) + 1) + ") AS TEXT)";
    }
}
