package dev.mecs.behaviour.dropped;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.behaviour.Simulations;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A table that has stood empty is dropped. What follows the state must take the next one of its archetype as new. */
@EcsGame
class DroppedTablesTest {
    private static final int LONG_ENOUGH_TO_DROP = 80;

    @Component
    record Count(int value) {}

    @Component
    record Red() {}

    @Component
    record Green() {}

    @Component
    record Blue() {}

    @Component
    record Black() {}

    @Component
    record White() {}

    @EcsView(game = DroppedTablesTest.class)
    static final class Window {
        private Window() {}

        @ViewSystem
        static void look(CountReader count) {}
    }

    @RegisterExtension
    final Simulations sims = new Simulations(DroppedTablesTestRegistry.get());

    @EcsSystem
    @With({Red.class, Green.class, Blue.class, Black.class, White.class})
    static void rest(CountReader count) {}

    /** Puts two entities in each of 32 tables, which is more than are spared. */
    private static void fill(Simulation sim, int value) {
        List<Object> tags = List.of(new Red(), new Green(), new Blue(), new Black(), new White());
        for (int set = 0; set < 1 << tags.size(); set++) {
            List<Object> components = new ArrayList<>(List.of(new Count(value)));
            for (int tag = 0; tag < tags.size(); tag++) {
                if ((set >> tag & 1) != 0) components.add(tags.get(tag));
            }
            sim.edit().spawnMany(2, components.toArray());
        }
        sim.tick();
    }

    private static void empty(Simulation sim) {
        sim.entities().with().forEach(sim.edit()::destroy);
        sim.advance(LONG_ENOUGH_TO_DROP);
    }

    @Test
    void theTraceForgetsTheOldTablesValues(@TempDir Path folder) throws IOException {
        Simulation sim = sims.start();
        Recording recording = sim.record(folder.resolve("run"));
        fill(sim, 7);
        empty(sim);
        fill(sim, 0);
        sim.tick();
        recording.close();

        try (Replay replay = Replay.open(folder.resolve("run"), Simulation.builder(DroppedTablesTestRegistry.get()))) {
            replay.seek(replay.lastTick() - 2);
            replay.tick();
            // Differences are listed by index, so any other would come before this one.
            List<Entity> all = replay.simulation().entities().with();
            Entity last = all.get(all.size() - 1);
            replay.simulation().edit().set(last, new Count(1));
            assertThat(replay.check().orElseThrow().difference())
                    .hasValue(new Difference(last, "Count", "value", "0", "1", ""));
        }
    }

    @Test
    void aViewLosesTheOldEntitiesAndGetsTheNewOnes() {
        Simulation sim = sims.start();
        try (View eager = View.builder(WindowRegistry.get()).watch(sim);
                View late = View.builder(WindowRegistry.get()).watch(sim)) {
            fill(sim, 7);
            List.of(eager, late).forEach(view -> view.update(1));
            empty(sim);
            eager.update(9);
            assertThat(eager.entities().with()).isEmpty();

            fill(sim, 0);
            for (View view : List.of(eager, late)) {
                view.update(9);
                assertThat(view.entities().with()).isEqualTo(sim.entities().with());
                assertThat(view.entities().with(Red.class))
                        .isEqualTo(sim.entities().with(Red.class));
                for (Entity entity : view.entities().with()) {
                    assertThat(view.entities().get(entity, Count.class)).isEqualTo(new Count(0));
                }
            }
        }
    }
}
