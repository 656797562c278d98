package dev.mecs.assets;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.diagnostics.assets.Sqlite;
import dev.mecs.testing.DatabaseEditor;
import dev.mecs.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database in WAL mode, in each state that an editor can leave it in. */
class WalModeTest {
    private static final String ADD = "INSERT INTO mecs_components (name) VALUES ('%s');";

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("my assets?/garden.db");
    }

    private DatabaseEditor open() throws Exception {
        return new DatabaseEditor(file(), AssetTables.script("garden"));
    }

    @Test
    void whileAnEditorIsOpenItsCommittedRowsAreCompiledAndNoOthers() throws Exception {
        try (DatabaseEditor editor = open()) {
            byte[] empty = Files.readAllBytes(file());
            editor.execute(Garden.ROWS);
            editor.execute("BEGIN; " + ADD.formatted("Not committed"));
            assertThat(Files.readAllBytes(file())).isEqualTo(empty);

            Compilation compilation = Garden.compile(file(), Garden.sources());

            CompilationSubject.assertThat(compilation).succeededWithoutWarnings();
            CompilationSubject.assertThat(compilation).generatedSourceFile("garden.Fruit");
            assertThat(componentsInReadOnly(file())).containsExactly("Fruit", "Rotten", "Season");
            editor.execute("COMMIT");
            assertThat(componentsInReadOnly(file())).hasSize(4);
        }
    }

    @Test
    void afterTheEditorHasClosedNoLogIsMade() throws Exception {
        try (DatabaseEditor editor = open()) {
            editor.execute(ADD.formatted("Fruit"));
        }
        assertThat(componentsInReadOnly(file())).containsExactly("Fruit");
        assertThat(file().getParent().toFile().list()).asList().containsExactly("garden.db");
    }

    @Test
    void theLogOfAnEditorThatCrashedIsReadWithOrWithoutItsIndex() throws Exception {
        Path left = folder.resolve("left/garden.db");
        try (DatabaseEditor editor = open()) {
            editor.execute(ADD.formatted("Fruit"));
            Folders.copy(file().getParent(), left.getParent());
        }
        assertThat(componentsInReadOnly(left)).containsExactly("Fruit");
        Files.delete(Path.of(left + "-shm"));
        assertThat(componentsInReadOnly(left)).containsExactly("Fruit");
    }

    @Test
    void aLinkLeadsToTheLogBesideItsTarget() throws Exception {
        try (DatabaseEditor editor = open()) {
            editor.execute(ADD.formatted("Fruit"));
            assertThat(components(Files.createSymbolicLink(folder.resolve("link.db"), file())))
                    .containsExactly("Fruit");
        }
    }

    /** Each commit adds a component and a message, which are on different pages. */
    @Test
    void aBusyEditorIsNeverSeenHalfwayThroughACommit() throws Exception {
        try (DatabaseEditor editor = open()) {
            FutureTask<Void> editing = new FutureTask<>(() -> {
                for (int i = 0; i < 1500; i++) {
                    editor.execute("BEGIN; " + ADD.formatted("C" + i)
                            + ADD.replace("components", "messages").formatted("M" + i) + "COMMIT");
                    String mode = i % 40 == 0 ? "TRUNCATE" : "RESTART";
                    if (i % 20 == 0) editor.execute("PRAGMA wal_checkpoint(" + mode + ")");
                }
                return null;
            });
            new Thread(editing).start();
            while (!editing.isDone()) {
                try {
                    Map<String, List<Row>> rows = Sqlite.read(file());
                    assertThat(rows.get("mecs_messages"))
                            .hasSize(rows.get("mecs_components").size());
                } catch (AssetException e) {
                    assertThat(e.summary()).contains("keeps changing");
                }
            }
            editing.get();
            assertThat(components(file())).hasSize(1500);
        }
    }

    /**
     * Root may write in spite of permissions, so this also looks at whether anything was written, even for a moment.
     */
    private static List<String> componentsInReadOnly(Path database) throws IOException {
        Path parent = database.getParent();
        Map<String, String> bytes = Folders.read(parent);
        List<File> files;
        try (Stream<Path> all = Files.walk(parent)) {
            files = all.map(Path::toFile).toList();
        }
        for (File file : files) {
            Files.setLastModifiedTime(file.toPath(), FileTime.fromMillis(1000));
            file.setWritable(false);
        }
        try {
            List<String> components = components(database);
            assertThat(Folders.read(parent)).isEqualTo(bytes);
            files.forEach(file -> assertThat(file.lastModified()).isEqualTo(1000));
            return components;
        } finally {
            files.forEach(file -> file.setWritable(true));
        }
    }

    private static List<String> components(Path database) throws IOException {
        return Sqlite.read(database).get("mecs_components").stream()
                .map(row -> row.text("name"))
                .toList();
    }
}
