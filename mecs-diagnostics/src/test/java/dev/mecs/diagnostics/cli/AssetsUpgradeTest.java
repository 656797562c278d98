package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.assets.AssetTables;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code mecs assets upgrade} adds what the latest version has, and loses nothing. */
class AssetsUpgradeTest {
    private static final Path VERSION_1 =
            Path.of("../integration-tests/src/test/resources/dev/mecs/assets/version-1.sql");
    private static final String OWN_DATA = """
            ALTER TABLE mecs_components ADD COLUMN artist;
            UPDATE mecs_components SET artist = 'Zo\u00eb' || rowid;
            DELETE FROM mecs_components WHERE name = 'Rotten';
            CREATE TABLE sprites (png); INSERT INTO sprites VALUES (x'00ff'); -- P\u00eache
            """;
    private static final String COLUMNS = "SELECT group_concat(t.name || '.' || c.name || ' ' || c.type)"
            + " FROM sqlite_master t, pragma_table_info(t.name) c";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"assets.sql", "50% of #1.db"})
    void anUpgradedFileHasTheColumnsOfANewOneAndIsNotUpgradedTwice(String name) throws Exception {
        Path file = create(name, version1());

        assertThat(upgrade(file).out()).contains("now has version " + AssetTables.VERSION);
        assertThat(select(file, COLUMNS)).isEqualTo(select(create("new.db", AssetTables.script("")), COLUMNS));

        byte[] upgraded = Files.readAllBytes(file);
        assertThat(upgrade(file).out()).contains("already has version");
        assertThat(Files.readAllBytes(file)).isEqualTo(upgraded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"assets.sql", "assets.db"})
    void rowsKeepTheirNumbersAndTheUsersOwnDataStays(String name) throws Exception {
        Path file = create(name, version1() + OWN_DATA);

        assertThat(upgrade(file).status()).isEqualTo(0);

        assertThat(select(
                        file,
                        "SELECT group_concat(c.rowid || name || artist || hex(png)) FROM mecs_components c, sprites"))
                .isEqualTo("1FruitZo\u00eb100FF,3SeasonZo\u00eb300FF");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, '\r'", "UTF-16LE, '\r\n'", "UTF-16BE, '\n'"})
    void aScriptKeepsItsTextEncodingAndLineEndings(String encoding, String ending) throws Exception {
        Charset charset = Charset.forName(encoding);
        String before = "\ufeff" + (version1() + OWN_DATA).replace("\n", ending);
        Path file = Files.writeString(folder.resolve("assets.sql"), before, charset);

        assertThat(upgrade(file).status()).isEqualTo(0);

        String after = Files.readString(file, charset);
        int firstRow = before.indexOf("INSERT INTO mecs_constants");
        assertThat(after).startsWith(before.substring(0, firstRow));
        assertThat(after).endsWith(before.substring(firstRow));
        assertThat(after.replace(ending, "")).doesNotContainMatch("[\r\n]");
    }

    @ParameterizedTest
    @ValueSource(strings = {";\n", "", " -- the last row"})
    void aScriptWhoseRowsListNoColumnsIsUpgradedAtItsEnd(String end) throws Exception {
        String before = version1() + "INSERT INTO mecs_components VALUES ('Wasp', 0, NULL, NULL, NULL, 'Stings')" + end;
        Path file = create("export.sql", before);

        assertThat(upgrade(file).status()).isEqualTo(0);

        assertThat(Files.readString(file)).startsWith(before);
        assertThat(select(file, "SELECT description || quote(toggled) FROM mecs_components WHERE name = 'Wasp'"))
                .isEqualTo("StingsNULL");
    }

    /** The triggers act in the upgrade's last statement, when all its tables and columns have been added. */
    @ParameterizedTest
    @ValueSource(strings = {"assets.sql", "assets.db"})
    void aFileThatCannotBeUpgradedIsLeftAsItWas(String name) throws Exception {
        String trigger = "CREATE TRIGGER mine AFTER UPDATE ON mecs_database BEGIN %s; END;\n";
        Map<String, String> reasons = Map.of(
                "ALTER TABLE mecs_components ADD COLUMN Toggled;\n",
                "a column toggled in mecs_components of its own",
                "CREATE TABLE MECS_PREFABS (mine);\n",
                "a table mecs_prefabs of its own",
                "ALTER TABLE mecs_queries DROP COLUMN id;\n",
                "mecs_queries has no column id",
                "INSERT INTO mecs_database VALUES (1, '');\n",
                "has 2 rows",
                trigger.formatted("SELECT RAISE(ABORT, 'a trigger')"),
                "a trigger",
                trigger.formatted("INSERT INTO mecs_messages (name) VALUES ('New')"),
                "would not give the same rows");
        String settings = "INSERT INTO mecs_database";

        for (Map.Entry<String, String> reason : reasons.entrySet()) {
            assertRefused(create(name, version1().replace(settings, reason.getKey() + settings)), reason.getValue());
        }
        assertRefused(create(name, version1() + "UPDATE mecs_database SET version = 99"), "gives the version \"99\"");
    }

    @Test
    void sqlThatNeverEndsIsStopped() throws Exception {
        String endless = "SELECT count(*) FROM (WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n);";
        String trigger = "CREATE TRIGGER mine AFTER UPDATE ON mecs_database BEGIN " + endless + " END;";

        assertRefused(create("assets.sql", version1() + endless), "more than 100 million steps");
        assertRefused(create("assets.db", version1() + trigger), "more than 100 million steps");
    }

    @Test
    void anotherKindOfFileOrNoneIsRefused() throws Exception {
        assertRefused(Files.writeString(folder.resolve("notes.txt"), "my notes"), "Line 1 begins with");
        assertRefused(
                Files.writeString(folder.resolve("cut.db"), "SQLite format 3\0" + "x".repeat(200)), "not a database");

        assertThat(upgrade(folder.resolve("absent.db")).err()).contains("There is no asset database");
        assertThat(Files.exists(folder.resolve("absent.db"))).isFalse();
    }

    private void assertRefused(Path file, String reason) throws IOException {
        byte[] before = Files.readAllBytes(file);

        Run run = upgrade(file);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsMatch("was left as it is.*" + reason);
        assertThat(Files.readAllBytes(file)).isEqualTo(before);
        Files.delete(file);
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).isEmpty();
        }
    }

    private static String version1() throws IOException {
        return Files.readString(VERSION_1).replace("\r\n", "\n");
    }

    private Path create(String name, String script) throws IOException, SQLException {
        Path file = folder.resolve(name);
        if (name.endsWith(".sql")) return Files.writeString(file, script);
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement sql = database.createStatement()) {
            sql.executeUpdate("BEGIN; " + script + "; COMMIT");
        }
        return file;
    }

    private static String select(Path file, String query) throws IOException, SQLException {
        boolean script = file.toString().endsWith(".sql");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + (script ? ":memory:" : file.toUri()));
                Statement sql = database.createStatement()) {
            if (script) sql.executeUpdate(Files.readString(file));
            try (ResultSet result = sql.executeQuery(query)) {
                return result.getString(1);
            }
        }
    }

    private static Run upgrade(Path file) {
        return Run.of("assets", "upgrade", file.toString());
    }
}
