package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.text.TextReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Brings an asset database of an earlier version up to date. A result counts only if it gives the rows that the
 * original gave.
 */
public final class AssetUpgrade {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final Pattern SETTINGS = Pattern.compile("(?is)insert\\s+into\\W+mecs_database\\b.*");

    private final int version;
    private final Map<String, List<Row>> rows;

    private AssetUpgrade(AssetReader original) throws SQLException {
        version = original.version();
        rows = declarations(original);
        original.checkNewNamesAreFree();
    }

    /** Upgrades a SQLite file in one transaction, and returns whether it needed that. */
    public static boolean upgradeDatabase(Path file) throws SQLException {
        // Closing the connection rolls back whatever was not committed.
        try (Connection connection = Sqlite.openForWriting(file)) {
            connection.setAutoCommit(false);
            AssetReader database = new AssetReader(connection);
            AssetUpgrade upgrade = new AssetUpgrade(database);
            if (upgrade.version == AssetTables.VERSION) return false;
            for (SqlScript.Statement statement : SqlScript.split(AssetTables.upgradeFrom(upgrade.version))) {
                database.execute(statement.sql());
            }
            if (!upgrade.isDoneIn(database)) throw changesRows();
            connection.commit();
            return true;
        }
    }

    /**
     * The bytes of a script with the upgrade's statements inserted, or none if it is up to date. All its own bytes
     * stay, and the statements take its encoding and line ending.
     */
    public static Optional<byte[]> upgradeScript(Path file) throws IOException, SQLException {
        List<SqlScript.Statement> statements = SqlScript.read(file);
        AssetUpgrade upgrade;
        try (Connection connection = Sqlite.openInMemory()) {
            upgrade = new AssetUpgrade(AssetReader.ofScript(connection, statements));
        }
        if (upgrade.version == AssetTables.VERSION) return Optional.empty();
        byte[] bytes = Files.readAllBytes(file);
        Charset charset = charsetOf(bytes);
        for (String text : upgrade.candidates(new String(bytes, charset), statements)) {
            byte[] upgraded = text.getBytes(charset);
            if (upgrade.isDoneBy(upgraded)) return Optional.of(upgraded);
        }
        throw changesRows();
    }

    /** These keep a byte order mark as a character, so it is written again as it was. */
    private static Charset charsetOf(byte[] text) {
        for (Charset charset : List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            if (Arrays.equals(Arrays.copyOf(text, 2), "\ufeff".getBytes(charset))) return charset;
        }
        return StandardCharsets.UTF_8;
    }

    /**
     * The best place is right after the settings, so that the rows below can use the new columns. Where those rows list
     * no columns, as in an export, only the end will do, and the last statement there may lack its semicolon.
     */
    private List<String> candidates(String text, List<SqlScript.Statement> statements) {
        List<MatchResult> lineEnds = LINE_END.matcher(text).results().toList();
        String ending = lineEnds.isEmpty() ? "\n" : lineEnds.get(0).group();
        String added = ("\n" + AssetTables.upgradeFrom(version)).replace("\n", ending);
        int early = statements.stream()
                .filter(statement -> SETTINGS.matcher(statement.sql()).matches())
                .map(statement ->
                        statement.line() + (int) statement.sql().lines().count() - 1)
                .filter(lastLine -> lastLine <= lineEnds.size())
                .map(lastLine -> lineEnds.get(lastLine - 1).end())
                .findFirst()
                .orElse(text.length());
        return List.of(
                text.substring(0, early) + added + text.substring(early), text + added, text + ending + ";" + added);
    }

    private boolean isDoneBy(byte[] script) throws IOException, SQLException {
        try (Connection connection = Sqlite.openInMemory()) {
            String text = TextReader.readAll(new ByteArrayInputStream(script));
            return isDoneIn(AssetReader.ofScript(connection, SqlScript.split(text)));
        } catch (AssetException fails) {
            return false;
        }
    }

    private boolean isDoneIn(AssetReader upgraded) throws SQLException {
        return upgraded.version() == AssetTables.VERSION
                && declarations(upgraded).equals(rows);
    }

    private static Map<String, List<Row>> declarations(AssetReader database) throws SQLException {
        Map<String, List<Row>> tables = database.rows();
        tables.remove("mecs_database");
        return tables;
    }

    private static AssetException changesRows() {
        return new AssetException(
                "The upgrade would not give the same rows.",
                "Look for a trigger on mecs_database, or a comment that is never closed.");
    }
}
