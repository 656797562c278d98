package dev.mecs.behaviour.files;

import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot's lists of toggled components are checked before a store sees them. */
class DamagedToggledTest {
    private static final TypeSchema LIT = new TypeSchema(
            new UniqueID(0, 1),
            "demo.Lit",
            TypeSchema.Kind.COMPONENT,
            new FieldType.Group(List.of(new FieldSchema("on", FieldType.Basic.BOOLEAN))));

    @TempDir
    Path folder;

    /** Reads a save with one byte changed. Its data ends with the indices 0 and 1, and then their two values. */
    private IOException readWith(int fromEnd, int value) throws IOException {
        SnapshotEditor editor =
                SnapshotEditor.of(new Schema("demo.Game", List.of(LIT), Map.of(), Set.of(LIT.name()), Map.of()));
        editor.spawn(List.of(new Value(LIT, Map.of())));
        editor.spawn(List.of(new Value(LIT, Map.of())));
        editor.destroy(editor.spawn(List.of()));
        Path file = folder.resolve("save");
        editor.toSnapshot().writeTo(file);

        Blocks blocks = Blocks.of(Files.readAllBytes(file));
        byte[] data = blocks.blocks().stream()
                .filter(block -> block.kind() == Blocks.DATA)
                .findFirst()
                .orElseThrow()
                .payload();
        data[data.length - fromEnd] = (byte) value;
        Files.write(file, blocks.toBytes());
        return assertThrows(IOException.class, () -> Snapshot.read(file));
    }

    @Test
    void anEntityThatIsListedTwiceOrIsNotAliveIsRefused() throws IOException {
        assertNames(readWith(6, 0), "index 0 has Lit twice");
        assertNames(readWith(6, 2), "index 2", "not alive");
        assertNames(readWith(6, 99), "index 99", "not alive");
        assertNames(readWith(3, 0xFF), "not alive");
    }

    @Test
    void soIsAnImpossibleValue() throws IOException {
        assertNames(readWith(1, 2), "Lit holds an impossible");
    }
}
