package dev.mecs.laws.runs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.laws.runs.SwarmGame.Bee;
import dev.mecs.laws.runs.SwarmGame.Pollen;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that issues the same commands again and again takes shorter ways, which must give the same frames. */
class BusySystemTest {
    /** The model is a new simulation for each tick, which has never seen a command. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSystemThatHasLongBeenBusyQueuesWhatANewOneDoes(int threads, @TempDir Path folder) throws IOException {
        try (Simulation busy = builder().threads(threads).build()) {
            busy.edit().spawnMany(3_000, new Bee(0));
            for (int tick = 0; tick < 60; tick++) {
                try (Simulation model = builder().build()) {
                    model.restore(busy.snapshot());
                    busy.tick();
                    model.tick();

                    assertWithMessage("tick %s", tick).that(saved(busy, folder)).isEqualTo(saved(model, folder));
                }
            }
            assertThat(busy.entities().size()).isGreaterThan(2_000);
        }
    }

    @Test
    void aTypeThatIsGivenTwiceIsRefusedWhateverWasSpawnedBefore() {
        try (Simulation sim = builder().build()) {
            EntityLibrary library = sim.edit();
            library.spawn(new Bee(1), new Pollen(1));
            Entity larva = library.spawn(Prefab.of(new Pollen(2)), new Bee(2));

            assertThat(assertThrows(IllegalArgumentException.class, () -> library.spawn(new Bee(3), new Bee(4))))
                    .hasMessageThat()
                    .contains("Bee is given twice");
            assertThat(sim.entities().size()).isEqualTo(2);
            assertThat(sim.entities().get(larva, Bee.class)).isEqualTo(new Bee(2));
        }
    }

    private static byte[] saved(Simulation sim, Path folder) throws IOException {
        Path file = folder.resolve("swarm.mecs");
        sim.snapshot().writeTo(file);
        return Files.readAllBytes(file);
    }

    private static Simulation.Builder builder() {
        return Simulation.builder(SwarmGameRegistry.get());
    }
}
