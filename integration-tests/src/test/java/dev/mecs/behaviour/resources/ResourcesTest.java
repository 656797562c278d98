package dev.mecs.behaviour.resources;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.resources.ResourcesGame.Cell;
import dev.mecs.behaviour.resources.ResourcesGame.Height;
import dev.mecs.behaviour.resources.ResourcesGame.Neighbours;
import dev.mecs.behaviour.resources.ResourcesGame.Terrain;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResourcesTest {
    @RegisterExtension
    final Simulations games = new Simulations(ResourcesGameRegistry.get());

    private Simulation start() {
        return games.start(builder -> builder.resource(Terrain.class, new Terrain(List.of(10, 20))));
    }

    @Test
    void aFixedResourceReachesItsReaderAndWakesNothing() {
        Simulation sim = start();
        Entity entity = sim.edit().spawn(new Cell(1), new Height(0));
        sim.advance(3);
        assertThat(sim.entities().get(entity, Height.class)).isEqualTo(new Height(20));
        assertThat(sim.report().visited("ResourcesGame.stand")).isEqualTo(0);
    }

    @Test
    void aMissingResourceIsNamedAtBuild() {
        assertNames(
                assertThrows(IllegalStateException.class, games::start), "Terrain", "ResourcesGame.stand", "resource(");
    }

    @Test
    void aMethodThatDoesNotRunNeedsNoResource() {
        Simulation sim = games.only("ResourcesGame.takeCensus");
        sim.tick();
        assertThat(sim.report().visited("ResourcesGame.takeCensus")).isEqualTo(1);
    }

    @Test
    void aReaderCannotRunWithoutTheSystemThatBuildsItsResource() {
        assertNames(
                assertThrows(IllegalStateException.class, () -> games.only("ResourcesGame.count")),
                "ResourcesGame.takeCensus",
                "only(");
    }

    @Test
    void aReaderIsNoComponentsClass() {
        assertNames(
                assertThrows(
                        IllegalArgumentException.class, () -> start().entities().with(CellReader.class)),
                "Cell.class");
    }

    @Test
    void aDerivedResourceIsBuiltBeforeItsReadersAndARebuildWakesThem() {
        Simulation sim = start();
        Entity watcher = sim.edit().spawn(new Cell(0), new Neighbours(-1));
        Entity wanderer = sim.edit().spawn(new Cell(0));
        sim.tick();
        assertThat(sim.entities().get(watcher, Neighbours.class)).isEqualTo(new Neighbours(1));

        sim.advance(3);
        assertThat(sim.report().visited("ResourcesGame.takeCensus")).isEqualTo(0);
        assertThat(sim.report().visited("ResourcesGame.count")).isEqualTo(0);

        sim.edit().set(wanderer, new Cell(1));
        sim.tick();
        assertThat(sim.entities().get(watcher, Neighbours.class)).isEqualTo(new Neighbours(0));
    }

    @Test
    void aScratchObjectIsKeptBetweenCallsButNotSharedBetweenSimulations() {
        List<Object> buffers = new ArrayList<>();
        for (Simulation sim : List.of(start(), start())) {
            sim.edit().spawnMany(600, new Cell(0));
            sim.tick();
            sim.edit().spawn(new Cell(1));
            sim.tick();
            buffers.addAll(Set.copyOf(games.logged()));
        }
        assertThat(buffers).hasSize(2);
        assertThat(buffers).containsNoDuplicates();
    }
}
