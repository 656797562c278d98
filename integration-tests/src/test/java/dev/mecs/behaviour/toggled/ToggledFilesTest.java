package dev.mecs.behaviour.toggled;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.toggled.Battle.Armour;
import dev.mecs.behaviour.toggled.Battle.Burning;
import dev.mecs.behaviour.toggled.Battle.Curse;
import dev.mecs.behaviour.toggled.Battle.Glow;
import dev.mecs.behaviour.toggled.Battle.Health;
import dev.mecs.behaviour.toggled.Battle.Stunned;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ToggledFilesTest {
    @RegisterExtension
    final Simulations sims = new Simulations(BattleRegistry.get());

    private Simulation only(String... methods) {
        return sims.start(builder -> Battle.running(builder, methods));
    }

    @TempDir
    Path folder;

    private Simulation mixed() {
        Simulation sim = only("Battle.cool", "Battle.burn");
        List<Entity> all = sim.edit().spawnMany(1300, new Health(50));
        for (Entity entity : all) {
            if (entity.index() % 2 == 0) sim.edit().set(entity, new Burning(entity.index() % 7));
            if (entity.index() % 5 == 0) sim.edit().set(entity, new Armour());
            if (entity.index() % 400 == 0) sim.edit().set(entity, new Curse("woe"));
        }
        sim.edit().set(all.get(1), new Stunned());
        return sim;
    }

    private byte[] bytes(Snapshot snapshot) throws IOException {
        snapshot.writeTo(folder.resolve("save"));
        return Files.readAllBytes(folder.resolve("save"));
    }

    @Test
    void aSaveKeepsTheValuesAndTheOrderOfRows() throws IOException {
        Simulation sim = mixed();
        byte[] saved = bytes(sim.snapshot());
        Snapshot read = Snapshot.read(folder.resolve("save"));
        Simulation other = only("Battle.cool", "Battle.burn");
        other.edit().spawnMany(900, new Health(1), new Stunned(), new Glow(1));
        other.restore(read);

        assertThat(saved[8]).isEqualTo(2);
        assertThat(other.checksum()).isEqualTo(sim.checksum());
        assertThat(bytes(other.snapshot())).isEqualTo(saved);
        assertThat(bytes(SnapshotEditor.of(read).toSnapshot())).isEqualTo(saved);
    }

    @Test
    void aComparisonNamesWhatWasToggled() {
        Simulation sim = mixed();
        Snapshot before = sim.snapshot();
        Entity stunned = sim.entities().with(Stunned.class).get(0);
        sim.edit().remove(stunned, Stunned.class);

        assertThat(before.differences(sim.snapshot(), 9))
                .containsExactly(new Difference(stunned, "Stunned", "", "present", "absent", ""));
    }

    @Test
    void aLinkToAnEntityThatNeverExistedIsRefused() {
        Simulation sim = only("Battle.cool");
        SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
        editor.spawn(List.of(new Value(editor.schema().type("Taunted"), Map.of("by", Entity.fromBits(1L << 32 | 9)))));

        assertRefused(sim, MigrationException.class, () -> sim.restore(editor.toSnapshot()), "Taunted.by");
    }

    private Path record(String name, Consumer<Simulation> inTheFifthTick) throws IOException {
        Simulation sim = only("Battle.cool", "Battle.burn");
        List<Entity> all = sim.edit().spawnMany(3, new Health(50));
        Recording recording = sim.record(folder.resolve(name));
        sim.edit().set(all.get(0), new Burning(9));
        sim.edit().set(all.get(2), new Stunned());
        sim.advance(2);
        sim.edit().remove(all.get(0), Burning.class);
        sim.edit().set(all.get(1), new Burning(0));
        sim.advance(2);
        inTheFifthTick.accept(sim);
        sim.advance(3);
        recording.close();
        return folder.resolve(name);
    }

    @Test
    void theTraceTellsAZeroValueFromAnAbsentOne() throws IOException {
        Entity first = Entity.fromBits(1L << 32);
        Desync desync = Desync.between(
                        record("a", sim -> {}), record("b", sim -> sim.edit().set(first, new Glow(0))))
                .orElseThrow();

        assertThat(desync.seenAtTick()).isEqualTo(5);
        assertThat(desync.difference().orElseThrow().toString()).containsMatch("Glow.*absent");
        assertThat(desync.difference().orElseThrow().entity()).isEqualTo(first);
    }
}
