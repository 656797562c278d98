package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.text.BundledFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Defines the SQL tables of an asset database, for both the command line and the processor. All versions are read from
 * {@code tables.sql}, where a comment {@code Since version N:} precedes the tables, or a table's last columns, that
 * version N added.
 */
public final class AssetTables {
    /** A version only adds tables and columns, and an empty cell means what the version before it meant. */
    public static final int VERSION = 2;

    private static final String SQL = BundledFiles.text(AssetTables.class, "tables.sql");
    private static final Pattern TABLE =
            Pattern.compile("(?ms)^-- Since version (\\d+):|^CREATE TABLE (\\w+) \\(.*?^\\);");
    private static final Pattern COLUMN = Pattern.compile("(?m)^  -- Since version (\\d+):|^  (\\w+) (\\w+)");

    static final List<Table> TABLES = parseTables();

    /** A table, the version that added it and the statement that creates it. */
    record Table(String name, int since, String sql, List<Column> columns) {}

    /** A column, and the version that added it. */
    record Column(String name, int since, String type) {}

    private AssetTables() {}

    /** The SQL that makes an empty database, whose types go into the given Java package. */
    public static String script(String packageName) {
        return SQL + "\nINSERT INTO mecs_database (version, package) VALUES (" + VERSION + ", '"
                + packageName.replace("'", "''") + "');\n";
    }

    /** The SQL that brings a database of an earlier version up to date. It changes no row but the version's. */
    static String upgradeFrom(int version) {
        StringBuilder sql = new StringBuilder("-- What version " + VERSION + " adds to MECS's tables.\n");
        for (Table table : TABLES) {
            if (table.since() > version) {
                sql.append('\n').append(table.sql()).append('\n');
                continue;
            }
            for (Column column : table.columns()) {
                if (column.since() > version) {
                    sql.append(
                            "ALTER TABLE %s ADD COLUMN %s %s;\n".formatted(table.name(), column.name(), column.type()));
                }
            }
        }
        return sql + "\nUPDATE mecs_database SET version = " + VERSION + ";\n";
    }

    private static List<Table> parseTables() {
        List<Table> tables = new ArrayList<>();
        int since = 1;
        for (MatchResult match : TABLE.matcher(SQL).results().toList()) {
            if (match.group(1) != null) {
                since = Integer.parseInt(match.group(1));
            } else {
                tables.add(new Table(match.group(2), since, match.group(), parseColumns(match.group(), since)));
            }
        }
        return List.copyOf(tables);
    }

    private static List<Column> parseColumns(String table, int tableSince) {
        List<Column> columns = new ArrayList<>();
        int since = tableSince;
        for (Matcher match = COLUMN.matcher(table); match.find(); ) {
            if (match.group(1) != null) {
                since = Integer.parseInt(match.group(1));
            } else {
                columns.add(new Column(match.group(2), since, match.group(3)));
            }
        }
        return List.copyOf(columns);
    }
}
