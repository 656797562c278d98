package dev.mecs.assets;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake in a database is one error, which names its table and row and has no place in generated code. */
class BadAssetsTest {
    /** SQL to run after the garden's, then the code and the words of the error, and the row that it names. */
    private static final String BAD_ROWS = """
            UPDATE mecs_fields SET type = 'integer' WHERE rowid = 1
            MECS003 | No type is named "integer" | mecs_fields, row 1
            UPDATE mecs_fields SET capacity = NULL WHERE rowid = 5
            MECS003 | Season.name is of type String but has no @Capacity | mecs_fields, row 5
            UPDATE mecs_fields SET type = 'Fruit' WHERE rowid = 1
            MECS003 | contain itself | mecs_fields, row 1
            UPDATE mecs_fields SET type = 'java.util.List' WHERE rowid = 1
            MECS006 | List has type parameters | mecs_fields, row 1
            UPDATE mecs_fields SET capacity = 600 WHERE rowid = 5
            MECS004 | Season takes 602 bytes | mecs_components, row 3
            UPDATE mecs_fields SET capacity = 'many' WHERE rowid = 5
            MECS013 | capacity holds "many" | mecs_fields, row 5
            UPDATE mecs_fields SET name = 'x) {} class Y(' WHERE rowid = 1
            MECS013 | is no Java identifier | mecs_fields, row 1
            UPDATE mecs_fields SET name = 'a' || char(8203, 27) || 'b' WHERE rowid = 1
            MECS013 | "a\\u200b\\u001bb" is no Java identifier | mecs_fields, row 1
            UPDATE mecs_fields SET name = 'class' WHERE rowid = 1
            MECS013 | "class" is reserved | mecs_fields, row 1
            UPDATE mecs_fields SET name = 'hashCode' WHERE rowid = 1
            MECS013 | "hashCode" is reserved | mecs_fields, row 1
            UPDATE mecs_fields SET name = 'size' WHERE rowid = 2
            MECS009 | two rows named size | mecs_fields, row 2
            UPDATE mecs_fields SET position = 2 WHERE rowid = 2
            MECS013 | size and kind at position 2 | mecs_fields, row 2
            UPDATE mecs_fields SET owner = 'Sun' WHERE rowid = 1
            MECS013 | owner holds "Sun" | mecs_fields, row 1
            UPDATE mecs_fields SET relation = 'cascade' WHERE rowid = 4
            MECS013 | none of keep, remove and destroy | mecs_fields, row 4
            UPDATE mecs_components SET scope = 'all' WHERE rowid = 2
            MECS013 | none of shared, owner, server and view | mecs_components, row 2
            UPDATE mecs_fields SET recipient = 1 WHERE rowid = 1
            MECS006 | @Recipient is on Fruit.size | mecs_fields, row 1
            UPDATE mecs_fields SET formerly = '"); }' WHERE rowid = 1
            MECS013 | is no Java identifier | mecs_fields, row 1
            INSERT INTO mecs_fields (owner, position, name, type) \
            SELECT 'Rotten', value, 'f' || value, 'byte' FROM (WITH n(value) AS (SELECT 1 UNION \
            SELECT value + 1 FROM n LIMIT 255) SELECT * FROM n)
            MECS004 | more than 254 fields | mecs_fields, row 261
            INSERT INTO mecs_constants (enum, position, name) SELECT 'Big', value, 'C' || value \
            FROM (WITH n(value) AS (SELECT 1 UNION SELECT value + 1 FROM n LIMIT 2005) SELECT * FROM n)
            MECS013 | more than 2000 constants | mecs_constants, row 3
            UPDATE mecs_fields SET description = printf('%.*c', 50000, ' ') || 'x' WHERE rowid = 1
            MECS013 | description holds more than 10000 characters | mecs_fields, row 1
            UPDATE mecs_queries SET reads = replace(printf('%.*c', 81, 'x'), 'x', 'Sun,')
            MECS013 | lists 81 names, over the limit of 80 | mecs_queries, row 1
            UPDATE mecs_constants SET name = '' WHERE rowid = 2
            MECS013 | "" is no Java identifier | mecs_constants, row 2
            UPDATE mecs_components SET singleton = 2 WHERE rowid = 2
            MECS013 | is no flag | mecs_components, row 2
            UPDATE mecs_components SET id = '"; \\' WHERE rowid = 2
            MECS009 | is not a UUID | mecs_components, row 2
            INSERT INTO mecs_components (name) VALUES ('../../Outside')
            MECS013 | is no Java identifier | mecs_components, row 4
            INSERT INTO mecs_components (name) VALUES ('Bad Apple'); \
            INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Bad Apple', 1, 'x', 'int')
            MECS013 | "Bad Apple" is no Java identifier | mecs_components, row 4
            INSERT INTO mecs_components (name) VALUES ('record')
            MECS013 | is reserved | mecs_components, row 4
            INSERT INTO mecs_components (name) VALUES (hex(zeroblob(200)) || 'A'); \
            UPDATE mecs_components SET name = 'A' || name WHERE rowid = 4
            MECS013 | limit of 150 bytes | mecs_components, row 4
            INSERT INTO mecs_messages (name) VALUES ('FRUIT')
            MECS009 | also declared by row 1 of mecs_components | mecs_messages, row 2
            INSERT INTO mecs_components (name) VALUES ('Trees')
            MECS009 | both by a row and in Java | mecs_components, row 4
            INSERT INTO mecs_components (name) VALUES ('Sun2'), ('Sun2Reader')
            MECS009 | Sun2Reader | mecs_components, row 4 and table mecs_components, row 5
            UPDATE mecs_queries SET reads = 'Fruit, Moon'
            MECS013 | No type is named "Moon" | mecs_queries, row 1
            UPDATE mecs_queries SET reads = 'Fruit Sun'
            MECS013 | interpolated, maybe, parent, previous and seen | mecs_queries, row 1
            UPDATE mecs_queries SET reads = 'Pick'
            MECS006 | Pick, which is no component | mecs_queries, row 1
            UPDATE mecs_queries SET reads = 'Fruit, Season'
            MECS006 | returns the singleton Season | mecs_queries, row 1
            UPDATE mecs_systems SET reads = 'Sun, Season' WHERE rowid = 1
            MECS002 | Garden.shine -> Trees.grow | mecs_systems, row 1
            UPDATE mecs_systems SET tick_offset = 2 WHERE rowid = 2
            MECS006 | Trees.survey has every = 2 and offset = 2 | mecs_systems, row 2
            UPDATE mecs_systems SET uses = 'Rng, Tick' WHERE rowid = 1
            MECS006 | Trees.grow does not take Tick | mecs_systems, row 1
            UPDATE mecs_systems SET uses = '' WHERE rowid = 1
            MECS006 | Trees.grow takes Rng, which its row does not give | mecs_systems, row 1
            UPDATE mecs_systems SET uses = 'Notes' WHERE rowid = 1
            MECS006 | Notes, which is no query | mecs_systems, row 1
            UPDATE mecs_systems SET method = 'grow' WHERE rowid = 1
            MECS013 | does not name a class and a method | mecs_systems, row 1
            UPDATE mecs_systems SET method = 'Bushes.grow' WHERE rowid = 1
            MECS006 | No type is named "Bushes" | mecs_systems, row 1
            INSERT INTO mecs_systems (method, writes, reads) VALUES ('Garden.shine', 'Sun', 'Fruit')
            MECS006 | is also marked @EcsSystem | mecs_systems, row 3
            INSERT INTO mecs_systems SELECT * FROM mecs_systems WHERE rowid = 1
            MECS009 | Trees.grow has two rows | mecs_systems, row 3
            """;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> aBadRowIsOneError() {
        return eachIsOneError(BAD_ROWS, sql -> onlyError(Garden.script(Garden.ROWS + sql), Garden.sources()));
    }

    /** Compiles a game after some further SQL, and gives its only error. */
    interface ErrorAfter {
        String sql(String sql) throws IOException;
    }

    static Stream<DynamicTest> eachIsOneError(String badRows, ErrorAfter errorAfter) {
        return badRows.lines().collect(ArrayList<String>::new, BadAssetsTest::pair, List::addAll).stream()
                .map(row -> row.split("\n| \\| "))
                .map(row -> DynamicTest.dynamicTest(row[2], () -> {
                    String error = errorAfter.sql(row[0]);
                    String summary = error.lines().findFirst().orElseThrow();
                    assertThat(summary).startsWith("[" + row[1] + "] ");
                    assertThat(summary).contains(row[2]);
                    assertThat(summary).contains("See garden.sql, table " + row[3]);
                }));
    }

    private static void pair(List<String> rows, String line) {
        rows.add(line.startsWith("MECS") ? rows.remove(rows.size() - 1) + "\n" + line : line);
    }

    @Test
    void aMissingMethodsErrorHoldsTheSignatureToPaste() throws Exception {
        String script = Garden.script(Garden.ROWS + """
                INSERT INTO mecs_systems (method, writes, reads, uses)
                VALUES ('Trees.rot', 'maybe Rotten', 'Fruit, previous Fruit', 'Entity, Ripe, resource Notes');
                """);

        List<String> lines = onlyError(script, Garden.sources()).lines().toList();

        assertThat(lines.get(0))
                .isEqualTo("[MECS006] The method Trees.rot does not exist. See garden.sql, table mecs_systems, row 3.");
        String pasted = Garden.TREES.replace("class Trees {", "class Trees {" + lines.get(lines.size() - 1));
        assertThat(compile(script, Garden.sources(pasted)).diagnostics()).isEmpty();
    }

    @Test
    void aRowAndAnAnnotatedSystemMayNotWriteOneType() throws Exception {
        String trees =
                Garden.TREES.replace("class Trees {", "class Trees { @EcsSystem static void prune(FruitWriter f) {}");

        assertThat(onlyError(Garden.script(Garden.ROWS), Garden.sources(trees)))
                .containsMatch("MECS001.*Trees.grow and Trees.prune.*table mecs_systems, row 1");
    }

    @Test
    void aRowsMethodMustBeDeterministic() throws Exception {
        String trees = Garden.TREES.replace("rng.nextInt(100)", "(int) System.nanoTime()");

        assertThat(onlyError(Garden.script(Garden.ROWS), Garden.sources(trees))).containsMatch("MECS008.*nanoTime");
    }

    @Test
    void aWarningAboutARowNamesIt() throws Exception {
        Compilation compilation = compile(
                Garden.script(Garden.ROWS + "INSERT INTO mecs_messages (name) VALUES ('Wilt')"), Garden.sources());

        assertThat(compilation.warnings()).hasSize(1);
        assertThat(compilation.warnings().get(0).getSource()).isNull();
        assertThat(compilation.warnings().get(0).getMessage(Locale.ROOT))
                .containsMatch("MECS012.*Wilt.*mecs_messages, row 2");
    }

    @TestFactory
    Stream<DynamicTest> aBadScriptSaysWhy() {
        String tables = Garden.script("");
        long next = tables.lines().count() + 1;
        return Map.of(
                        "",
                        "mecs_database is missing",
                        tables + "DROP TABLE mecs_queries",
                        "mecs_queries is missing",
                        tables + "ALTER TABLE mecs_fields DROP COLUMN capacity",
                        "mecs_fields has no column capacity",
                        tables + "UPDATE mecs_database SET version = 3",
                        "version \"3\", but this MECS reads versions 1 to 2",
                        tables + "DELETE FROM mecs_database",
                        "has 0 rows",
                        tables + "UPDATE mecs_database SET package = 'a b'",
                        "\"a b\" is no Java identifier",
                        tables + "INSERT INTO mecs_fields VALUE (1)",
                        "line " + next + " fails: near \"VALUE\": syntax error",
                        tables + "INSERT INTO mecs_components (name) VALUES ('Open",
                        "line " + next + " fails: unrecognized token",
                        tables + "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n",
                        "100 million steps",
                        "PNG\0\0",
                        "neither a SQLite database nor text")
                .entrySet()
                .stream()
                .map(row -> DynamicTest.dynamicTest(
                        row.getValue(), () -> assertMalformed(onlyError(row.getKey(), plain()), row.getValue())));
    }

    @Test
    void version1IsToldOfTheUpgradeWhenItUsesALaterColumnOrClaimsALaterVersion() throws Exception {
        String version1 = Files.readString(Garden.version1());

        assertThat(onlyError(version1 + "UPDATE mecs_components SET toggled = 1", plain()))
                .containsMatch("(?s)no such column: toggled.*assets upgrade");
        assertThat(onlyError(version1 + "UPDATE mecs_database SET version = 2", plain()))
                .containsMatch("(?s)mecs_components has no column toggled.*assets upgrade");
    }

    @Test
    void aScriptPastALimitIsToldWhich() throws Exception {
        String numbers = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT %d) ";
        Map<String, String> scripts = Map.of(
                "more than 100000 rows",
                numbers.formatted(100_001) + "INSERT INTO mecs_components (name) SELECT 'C' || i FROM n",
                "tables take more than 256 MiB",
                "CREATE TABLE big (x); " + numbers.formatted(300) + "INSERT INTO big SELECT zeroblob(1 << 20) FROM n",
                "more than 100 million steps",
                (numbers.formatted(20_000) + "SELECT count(*) FROM n;").repeat(1000));

        for (Map.Entry<String, String> script : scripts.entrySet()) {
            assertMalformed(onlyError(Garden.script(script.getValue()), plain()), script.getKey());
        }
    }

    @Test
    void aScriptInAnotherEncodingIsRefusedWhereThatShows() throws Exception {
        Path file = Files.write(folder.resolve("garden.sql"), "-- Fruit\r\n-- P\u00eache".getBytes("windows-1252"));

        assertMalformed(
                Garden.compile(file, plain()).errors().get(0).getMessage(Locale.ROOT), "UTF-16, at line 2, column 5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ATTACH 'FILE' AS other; CREATE TABLE other.t (x)",
                "/* */ vacuum into 'FILE'",
                "backup to FILE",
                "restore from FILE",
                ".output FILE",
                "SELECT load_extension('FILE')",
                "SELECT writefile('FILE', 'x')",
            })
    void aScriptCannotTouchOtherFiles(String statement) throws Exception {
        String sql = statement.replace("FILE", folder.resolve("other.db").toString());

        assertMalformed(
                onlyError(Garden.script(sql), plain()),
                "ine " + (Garden.script("").lines().count() + 1));
        assertThat(Folders.read(folder).keySet()).containsExactly("garden.sql");
    }

    @Test
    void aDamagedOrMissingDatabaseSaysSo() throws Exception {
        assertMalformed(onlyError("SQLite format 3\0" + "x".repeat(200), plain()), "SQLite cannot read the database");

        Path absent = folder.resolve("absent.db");
        assertMalformed(
                Garden.compile(absent, plain()).errors().get(0).getMessage(Locale.ROOT),
                "no asset database at " + absent);
        assertThat(Files.exists(absent)).isFalse();
    }

    @Test
    void theCauseComesBeforeTheTypesThatItLeavesMissing() throws Exception {
        Compilation compilation = compile("oops", Garden.sources());

        assertThat(compilation.diagnostics().get(0).getMessage(Locale.ROOT)).contains("Line 1 begins with \"OOPS\"");
    }

    private static List<JavaFileObject> plain() {
        return List.of(Garden.file("class Plain {}"));
    }

    private static void assertMalformed(String error, String words) {
        assertThat(error).startsWith("[MECS013] ");
        assertThat(error.lines().findFirst().orElseThrow()).contains(words);
    }

    private String onlyError(String script, List<JavaFileObject> sources) throws IOException {
        Compilation compilation = compile(script, sources);
        assertThat(compilation.errors()).hasSize(1);
        Diagnostic<? extends JavaFileObject> error = compilation.errors().get(0);
        if (error.getSource() != null) assertThat(error.getSource()).isIn(sources);
        return error.getMessage(Locale.ROOT);
    }

    private Compilation compile(String script, List<JavaFileObject> sources) throws IOException {
        return Garden.compile(Files.writeString(folder.resolve("garden.sql"), script), sources);
    }
}
