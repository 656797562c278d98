package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.assets.AssetTables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetsCommandTest {
    @TempDir
    Path folder;

    @Test
    void aScriptIsWrittenOnceIntoANewFolder() throws Exception {
        Path file = folder.resolve("assets/game.SQL");

        assertThat(init(file).out()).contains("-Amecs.assets=" + file);
        assertThat(Files.readString(file)).isEqualTo(AssetTables.script("demo.sim"));

        Files.writeString(file, "mine");
        assertThat(init(file).err()).contains("already exists");
        assertThat(Files.readString(file)).isEqualTo("mine");
    }

    @Test
    void aDatabaseKeepsItsOwnTablesAndIsNotInitialisedTwice() throws Exception {
        Path file = folder.resolve("100% art.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement sql = database.createStatement()) {
            sql.executeUpdate("CREATE TABLE sprites (name); INSERT INTO sprites VALUES ('bat')");

            assertThat(init(file).status()).isEqualTo(0);
            assertThat(init(file).err()).contains("mecs_database already exists");

            ResultSet row =
                    sql.executeQuery("SELECT group_concat(name || version || package) FROM sprites, mecs_database");
            assertThat(row.getString(1)).isEqualTo("bat" + AssetTables.VERSION + "demo.sim");
        }
    }

    @Test
    void anotherKindOfFileIsLeftAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("notes.txt"), "my notes");

        assertThat(init(file).status()).isEqualTo(1);
        assertThat(Files.readString(file)).isEqualTo("my notes");
    }

    @Test
    void aBadPackageCreatesNothing() {
        Path file = folder.resolve("assets.db");

        assertThat(Run.of("assets", "init", file.toString(), "--package", "a'b").err())
                .contains("no Java package");
        assertThat(Files.exists(file)).isFalse();
    }

    private static Run init(Path file) {
        return Run.of("assets", "init", file.toString(), "--package", "demo.sim");
    }
}
