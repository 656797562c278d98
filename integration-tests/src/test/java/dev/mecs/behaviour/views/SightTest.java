package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.view.LocalView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Player 1 stands at the origin and sees 10 far. */
class SightTest {
    private final Log log = new Log();
    private final Simulation sim = Simulation.builder(HeathRegistry.get()).build();
    private final View view = join(sim, 1);

    private View join(Simulation simulation, int player) {
        return View.builder(ScoutRegistry.get()).resource(Log.class, log).join(simulation, player);
    }

    @AfterEach
    void close() {
        view.close();
        sim.close();
    }

    private List<Object> told() {
        sim.tick();
        view.update(1);
        return log.take();
    }

    private Entity mineAt(float z) {
        Entity mine = sim.edit().spawn(new Heath.Point(0, 0, z), new Heath.Mine());
        told();
        return mine;
    }

    private boolean isSeenAt(Entity entity, float z) {
        sim.edit().set(entity, new Heath.Point(0, 0, z));
        told();
        return view.entities().isAlive(entity);
    }

    @Test
    void anEntityEntersAtTheRadiusAndLeavesATenthFartherOut() {
        Entity mine = mineAt(30);

        assertThat(Stream.of(10.01f, 10f, 10.99f, 11.01f, 10.5f).map(z -> isSeenAt(mine, z)))
                .containsExactly(false, true, true, false, false)
                .inOrder();
    }

    @Test
    void aNewEntityDoesNotInheritTheMarginOfTheOneWhoseIndexItTakes() {
        Entity mine = mineAt(5);
        sim.edit().destroy(mine);
        Entity next = sim.edit().spawn(new Heath.Point(0, 0, 10.5f));
        told();

        assertThat(next.index()).isEqualTo(mine.index());
        assertThat(view.entities().isAlive(next)).isFalse();
    }

    @Test
    void whatHappensOutOfSightIsNeverToldAndTakesNoByte() {
        Entity mine = mineAt(5);
        sim.edit().set(mine, new Heath.Point(0, 0, 50));
        assertThat(told()).containsExactly(RemovalCause.OUT_OF_SIGHT);
        long start = ((LocalView) view).deltaBytes();
        told();
        long idle = ((LocalView) view).deltaBytes() - start;

        sim.edit().set(mine, new Heath.Point(0, 50, 50));
        assertThat(told()).isEmpty();
        sim.submit(new Heath.Trip(mine));
        assertThat(told()).isEmpty();
        assertThat(sim.report().sent(Heath.Blast.class)).hasSize(2);
        assertThat(((LocalView) view).deltaBytes() - start).isEqualTo(3 * idle);
    }

    @Test
    void aMessageAboutAnEntityThatItsTickDestroysReachesThoseWhoHadIt() {
        sim.submit(new Heath.Trip(mineAt(5)));

        assertThat(told())
                .containsExactly(RemovalCause.DESTROYED, new Heath.Blast(1), new Heath.Blast(2))
                .inOrder();
    }

    @Test
    void soDoesOneFromAnObserverThatHearsOfTheDeathAfterTheView() {
        Entity mine = mineAt(5);
        sim.betweenTicks(() -> sim.edit().destroy(mine));
        view.update(1);
        assertThat(log.take()).containsExactly(RemovalCause.DESTROYED);
        assertThat(told()).containsExactly(new Heath.Blast(2));
    }

    @Test
    void aViewThatFallsFarBehindIsStillToldTheRightCauses() {
        Entity dies = mineAt(1);
        Entity leaves = mineAt(2);
        List<Entity> crowd = sim.edit().spawnMany(2000, new Heath.Point(0, 0, 0));
        told();
        sim.edit().remove(dies, Heath.Mine.class);
        sim.edit().destroy(dies);
        sim.edit().set(leaves, new Heath.Point(0, 0, 50));
        sim.tick();
        sim.edit().destroy(leaves);
        long start = ((LocalView) view).deltaBytes();
        for (int tick = 0; tick < 80; tick++) {
            for (Entity entity : crowd) sim.edit().set(entity, new Heath.Point(0, tick % 5, tick % 3));
            sim.tick();
        }

        assertThat(told())
                .containsExactly(RemovalCause.DESTROYED, RemovalCause.OUT_OF_SIGHT, new Heath.Blast(2))
                .inOrder();
        assertWithMessage("Bytes after merging")
                .that(((LocalView) view).deltaBytes() - start)
                .isLessThan(300_000);
    }

    @Test
    void aRestoreAndClosingAreResets() {
        told();
        sim.restore(sim.snapshot());
        assertThat(told()).containsExactly(RemovalCause.RESET);
        view.close();
        assertThat(log.take()).containsExactly(RemovalCause.RESET);
    }

    @Test
    void aMessageThatIsStillToBeSentKeepsItsEntityInAFileAndInARecording(@TempDir Path folder) throws IOException {
        sim.snapshot().writeTo(folder.resolve("save"));
        try (Recording recording = sim.record(folder.resolve("play"))) {
            assertThat(told()).containsExactly(new Heath.Blast(0));
        }
        try (Simulation loaded = Simulation.builder(HeathRegistry.get()).build();
                Replay replay = Replay.open(folder.resolve("play"), Simulation.builder(HeathRegistry.get()))) {
            loaded.restore(Snapshot.read(folder.resolve("save")));
            for (Simulation again : List.of(loaded, replay.simulation())) {
                try (View stranger = View.builder(ScoutRegistry.get())
                                .resource(Log.class, log)
                                .watch(again);
                        View all = View.builder(ScoutRegistry.get())
                                .resource(Log.class, log)
                                .watchAll(again)) {
                    if (again == loaded) loaded.tick();
                    else replay.tick();
                    stranger.update(1);
                    assertThat(log.take()).isEmpty();
                    all.update(1);
                    assertThat(log.take()).containsExactly(new Heath.Blast(0));
                }
                log.take();
            }
        }
    }

    @Test
    void aMessageAboutNoEntityIsRefused() {
        sim.submit(new Heath.Trip(Entity.NONE));

        assertThat(assertThrows(TickException.class, sim::tick))
                .hasMessageThat()
                .contains("A message cannot be about Entity.NONE");
    }
}
