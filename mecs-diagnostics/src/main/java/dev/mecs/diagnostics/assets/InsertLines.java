package dev.mecs.diagnostics.assets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Notes on which line a script inserts each row of MECS's tables, so that a report can point there. */
final class InsertLines {
    private static final Set<String> TABLES =
            AssetTables.TABLES.stream().map(AssetTables.Table::name).collect(Collectors.toSet());

    /** A script that inserts more is about to be refused, and must not fill the heap first. */
    private static final int MAX_NOTED = TABLES.size() * AssetReader.MAX_ROWS;

    private record RowId(String table, long number) {}

    private final List<RowId> ofStatement = new ArrayList<>();
    private final Map<RowId, Integer> lines = new HashMap<>();

    /** Called by SQLite for each row, while a statement runs. */
    void inserted(String table, long number) {
        String name = table.toLowerCase(Locale.ROOT);
        if (TABLES.contains(name) && lines.size() + ofStatement.size() < MAX_NOTED) {
            ofStatement.add(new RowId(name, number));
        }
    }

    /** If the statement lists as many rows as it has inserted, each gets its own line, and otherwise all its first. */
    void finished(SqlScript.Statement statement) {
        if (ofStatement.isEmpty()) return;
        List<Integer> listed = statement.linesOfValues();
        for (int i = 0; i < ofStatement.size(); i++) {
            lines.put(ofStatement.get(i), listed.size() == ofStatement.size() ? listed.get(i) : statement.line());
        }
        ofStatement.clear();
    }

    /** From 1, or 0 if no script inserted the row. */
    int lineOf(String table, long number) {
        return lines.getOrDefault(new RowId(table, number), 0);
    }
}
