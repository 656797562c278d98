package dev.mecs.behaviour.checkpoints;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.checkpoints.HarbourGame.Cargo;
import dev.mecs.behaviour.checkpoints.HarbourGame.Draught;
import dev.mecs.behaviour.checkpoints.HarbourGame.Fuel;
import dev.mecs.behaviour.checkpoints.HarbourGame.Load;
import dev.mecs.behaviour.checkpoints.HarbourGame.Toll;
import dev.mecs.behaviour.checkpoints.HarbourGame.Wake;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.testing.Jvm;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a checkpoint wakes and costs, and how long it lasts. */
class CheckpointTest {
    private final HostedSimulation sim = HostedSimulation.build(Harbour.builder(), true);
    private final List<Entity> ships = sim.edit().spawnMany(5_000, new Cargo(5), new Draught(0), new Wake(0));

    @AfterEach
    void close() {
        sim.close();
    }

    private int visitedInNextTick(String system) {
        sim.tick();
        return sim.report().visited(system);
    }

    @Test
    void goingBackWakesOnlyTheRowsThatDiffer() {
        sim.advance(60);
        sim.keepCheckpoint();
        sim.edit().set(ships.get(10), new Cargo(6));
        sim.edit().set(ships.get(4_000), new Cargo(6));
        sim.edit().set(ships.get(2_000), new Cargo(6));
        sim.advance(3);
        sim.edit().set(ships.get(2_000), new Cargo(5));
        sim.advance(3);

        sim.goBack();

        assertThat(visitedInNextTick("settle")).isEqualTo(2);
        assertThat(sim.report().visited("trail")).isEqualTo(2);
        assertThat(sim.report().visited("assess")).isEqualTo(0);
        assertThat(sim.report().visited("blow")).isEqualTo(0);
    }

    @Test
    void keepingWakesNothing() {
        sim.advance(60);

        sim.keepCheckpoint();
        sim.goBack();

        assertThat(visitedInNextTick("settle")).isEqualTo(0);
    }

    @Test
    void aRowThatWasAwakeRunsAgainThoughItDoesNotDiffer() {
        sim.advance(60);
        sim.edit().spawn(new Fuel((short) 0, 0));
        sim.keepCheckpoint();
        for (int trip = 0; trip < 2; trip++) {
            int visited = 0;
            for (int tick = 0; tick < 6; tick++) {
                visited += visitedInNextTick("burn");
            }
            assertThat(visited).isEqualTo(1);
            sim.goBack();
        }
    }

    @Test
    void anIndexWhoseGenerationsRanOutComesBack() {
        Snapshot worn = sim.snapshot();
        Arrays.fill(SnapshotData.of(worn).state().store().generations(), Integer.MAX_VALUE);
        sim.restore(worn);
        List<Entity> last = sim.entities().with();
        sim.keepCheckpoint();
        sim.edit().destroy(last.get(0));
        sim.keepCheckpoint();
        long checksum = sim.checksum();
        sim.edit().destroy(last.get(1));

        sim.goBack();

        assertThat(sim.entities().isAlive(last.get(0))).isFalse();
        assertThat(sim.entities().isAlive(last.get(1))).isTrue();
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void theMemoryLimitIsTheSameWithACheckpointAndNeverStopsGoingBack() {
        try (HostedSimulation tight = HostedSimulation.build(Harbour.builder().memoryLimit(1 << 20), true)) {
            tight.keepCheckpoint();
            List<Entity> fleet = tight.edit().spawnMany(70_000, new Draught(1));
            tight.keepCheckpoint();
            long checksum = tight.checksum();
            fleet.forEach(tight.edit()::destroy);
            tight.edit().spawnMany(60_000, new Fuel((short) 0, 0));

            tight.goBack();

            assertThat(tight.checksum()).isEqualTo(checksum);
        }
    }

    /** The failed step has marked a row in a page that going back cuts off, and that a later spawn fills again. */
    @Test
    void aFailedStepsMarksHideNoLaterEdit() {
        sim.advance(3);
        sim.keepCheckpoint();
        List<Entity> fleet = sim.edit().spawnMany(2_000, new Cargo(5), new Draught(15), new Wake(0));
        sim.edit().set(fleet.get(700), new Cargo(6));
        sim.edit().set(fleet.get(1_999), new Cargo(HarbourGame.CURSED));
        assertThrows(TickException.class, sim::tick);
        sim.goBack();
        fleet = sim.edit().spawnMany(2_000, new Cargo(5), new Draught(15), new Wake(0));
        long before = sim.checksum();

        sim.edit().set(fleet.get(701), new Draught(1));

        assertThat(sim.checksum()).isNotEqualTo(before);
    }

    @Test
    void waitingInputStays() {
        sim.keepCheckpoint();
        sim.submit(new Load(ships.get(0), 2));

        sim.goBack();
        sim.tick();

        assertThat(sim.entities().get(ships.get(0), Cargo.class)).isEqualTo(new Cargo(7));
    }

    @Test
    void aCheckpointThatARestoreDropsLeavesNothingRegistered() {
        sim.restore(sim.snapshot());
        int without = sim.store().followerCount();
        sim.keepCheckpoint();

        sim.restore(sim.snapshot());

        assertThat(sim.store().followerCount()).isEqualTo(without);
        assertThat(assertThrows(IllegalStateException.class, sim::goBack))
                .hasMessageThat()
                .contains("no checkpoint");
    }

    @Test
    void aRestoreOrAnotherScheduleDropsIt() {
        sim.keepCheckpoint();
        sim.restore(sim.snapshot());
        assertThrows(IllegalStateException.class, sim::goBack);

        sim.keepCheckpoint();
        sim.reload(Harbour.builder().only("burn"));
        assertThrows(IllegalStateException.class, sim::goBack);
    }

    @Test
    void keepingAndGoingBackAllocateNothingWhenSteady() throws Exception {
        assertThat(Jvm.current().with("-Xbatch").run(SteadyGame.class)).isEqualTo("0");
    }

    @Test
    void aCheckpointThatDoesNotFitTheHeapIsRefusedAndTheGameGoesOn() throws Exception {
        assertThat(Jvm.current().with("-Xmx32m").run(Crowded.class))
                .contains("has no room for a checkpoint of the simulation");
    }

    static final class Crowded {
        private Crowded() {}

        public static void main(String[] args) {
            try (HostedSimulation sim = HostedSimulation.build(Harbour.builder(), true)) {
                sim.keepCheckpoint();
                for (int i = 0; i < 60; i++) {
                    sim.edit().spawnMany(10_000, new Fuel((short) 0, 0), new Draught(0), new Wake(0), new Toll(0));
                }
                try {
                    sim.keepCheckpoint();
                } catch (IllegalStateException refusal) {
                    sim.tick();
                    System.out.print(refusal.getMessage());
                }
            }
        }
    }
}
