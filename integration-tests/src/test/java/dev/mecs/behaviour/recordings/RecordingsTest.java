package dev.mecs.behaviour.recordings;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Closed;
import dev.mecs.behaviour.market.MarketGame.Ledger;
import dev.mecs.behaviour.market.MarketGame.Pay;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

// A recording works by being open.
@SuppressWarnings("try")
class RecordingsTest {
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("run");
    }

    private Replay open() throws IOException {
        return Replay.open(file, Market.builder().seed(99));
    }

    private static List<Long> playAll(Replay replay) {
        List<Long> checksums = new ArrayList<>();
        while (replay.tick()) {
            assertThat(replay.check()).isEmpty();
            checksums.add(replay.simulation().checksum());
        }
        return checksums;
    }

    private static void steal(Simulation sim) {
        sim.submit(new Pay(sim.edit().spawn(new Purse(0), new Owner(2)), -1));
    }

    @Test
    void aReplayGivesTheRecordedChecksums() throws IOException {
        List<Long> checksums = Market.record(file, 30);
        try (Replay replay = open()) {
            assertThat(List.of(replay.firstTick(), replay.lastTick()))
                    .containsExactly(0L, 30L)
                    .inOrder();
            assertThat(replay.isComplete()).isTrue();
            assertThat(replay.failure()).isEmpty();
            assertThat(replay.simulation().checksum()).isEqualTo(checksums.get(0));
            assertThat(playAll(replay)).isEqualTo(checksums.subList(1, 31));
            assertThat(replay.tick()).isFalse();
            assertThat(replay.verify()).isEmpty();
        }
    }

    @Test
    void inputThatIsSubmittedToAReplayIsNotDiscardedQuietly() throws IOException {
        List<Long> checksums = Market.record(file, 30);
        try (Replay replay = open()) {
            Simulation sim = replay.simulation();
            sim.submit(new Pay(sim.entities().with(Purse.class).get(0), 1));
            assertThat(assertThrows(IllegalStateException.class, replay::tick))
                    .hasMessageThat()
                    .contains("call seek to drop it");
            replay.seek(0);
            assertThat(playAll(replay)).isEqualTo(checksums.subList(1, 31));
        }
    }

    @Test
    void recordingChangesNothingAndTheSameRunGivesTheSameFile() throws IOException {
        List<Long> checksums = Market.record(file, 30);
        byte[] first = Files.readAllBytes(file);
        Market.record(file, 30);
        assertThat(Files.readAllBytes(file)).isEqualTo(first);
        try (Simulation sim = Market.builder().build()) {
            assertThat(Market.play(sim, 30)).isEqualTo(checksums.subList(1, 31));
        }
    }

    @Test
    void seekingGoesFromAnyTickToAnyOther() throws IOException {
        List<Long> checksums = Market.record(file, 20);
        try (Replay replay = open()) {
            for (int from = 0; from < 20; from++) {
                for (int to = 0; to <= 20; to++) {
                    replay.seek(from);
                    replay.tick();
                    assertThat(replay.simulation().checksum()).isEqualTo(checksums.get(from + 1));
                    replay.seek(to);
                    assertThat(replay.simulation().tickNumber()).isEqualTo(to);
                    assertThat(replay.simulation().checksum()).isEqualTo(checksums.get(to));
                }
            }
            assertNames(assertThrows(IllegalArgumentException.class, () -> replay.seek(21)), "21", "0 to 20");
            assertNames(assertThrows(IllegalArgumentException.class, () -> replay.seek(-1)), "-1", "0 to 20");
        }
    }

    @Test
    void aRecordingMayBeginWithEveryQueueBusyAndEndWithAnEdit() throws IOException {
        List<Long> checksums;
        long edited;
        try (Simulation sim = Market.busy();
                Recording recording = sim.record(file)) {
            checksums = Market.play(sim, 10);
            Entity entity = sim.edit().spawn(new Purse(1), new Closed());
            sim.edit().remove(entity, Closed.class);
            sim.edit().set(entity, new Purse(2));
            sim.edit().setSingleton(new Ledger(5, entity));
            assertThat(sim.edit().set(entity, new ChildOf(entity))).isFalse();
            edited = sim.checksum();
        }
        try (Replay replay = open()) {
            assertThat(replay.firstTick()).isEqualTo(6);
            assertThat(playAll(replay)).isEqualTo(checksums);
            assertThat(replay.simulation().checksum()).isEqualTo(edited);
        }
    }

    @Test
    void aRecordingOfNoTicksOpens() throws IOException {
        List<Long> checksums = Market.record(file, 0);
        try (Replay replay = open()) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.tick()).isFalse();
            assertThat(replay.simulation().checksum()).isEqualTo(checksums.get(0));
        }
    }

    @Test
    void inputFromOtherThreadsIsKeptWithTheTickThatTookIt() throws Exception {
        try (Simulation sim = Market.builder().build();
                Recording recording = sim.record(file, 8, 0)) {
            List<Entity> customers = sim.entities().with(Purse.class);
            Thread sender = new Thread(() ->
                    IntStream.range(0, 20_000).forEach(i -> sim.submit(new Pay(customers.get(i % 4), i))));
            sender.start();
            while (sender.isAlive() && sim.tickNumber() < 2000) {
                sim.tick();
            }
            sender.join();
            sim.tick();
        }
        try (Replay replay = open()) {
            assertThat(replay.verify()).isEmpty();
        }
    }

    @Test
    void aRecordingThatEndedInAnExceptionThrowsItAgain() throws IOException {
        try (Simulation sim = Market.builder().build();
                Recording recording = sim.record(file)) {
            Market.play(sim, 5);
            steal(sim);
            TickException original = assertThrows(TickException.class, sim::tick);

            // Still open, as it would be if the exception ended the process.
            try (Replay replay = open()) {
                assertThat(replay.isComplete()).isFalse();
                assertThat(replay.failure()).hasValue(original.getMessage());
                assertThat(replay.verify()).isEmpty();
                assertThat(replay.lastTick()).isEqualTo(5);
                assertThat(assertThrows(TickException.class, replay::tick))
                        .hasMessageThat()
                        .isEqualTo(original.getMessage());
                replay.seek(5);
                assertThat(assertThrows(TickException.class, replay::tick))
                        .hasCauseThat()
                        .hasMessageThat()
                        .isEqualTo("theft");
            }
        }
    }

    @Test
    void aRestoreUndoesTheRecordedTicksAfterIt() throws IOException {
        List<Long> checksums = new ArrayList<>();
        try (Simulation sim = Market.builder().build();
                Recording recording = sim.record(file, 4, 64)) {
            checksums.addAll(Market.play(sim, 6));
            Snapshot snapshot = sim.snapshot();
            sim.edit().spawn(new Closed());
            Market.play(sim, 9);
            steal(sim);
            assertThrows(TickException.class, sim::tick);
            sim.restore(snapshot);
            checksums.addAll(Market.play(sim, 5));
        }
        try (Replay replay = open()) {
            assertThat(replay.failure()).isEmpty();
            assertThat(replay.lastTick()).isEqualTo(11);
            assertThat(playAll(replay)).isEqualTo(checksums);
        }
    }

    @Test
    void loadingALaterSaveLeavesAGap() throws IOException {
        List<Long> checksums = new ArrayList<>();
        try (Simulation later = Market.busy();
                Simulation sim = Market.builder().build();
                Recording recording = sim.record(file)) {
            checksums.addAll(Market.play(sim, 2));
            sim.restore(later.snapshot());
            checksums.addAll(Market.play(sim, 3));
        }
        try (Replay replay = open()) {
            assertThat(playAll(replay)).isEqualTo(checksums);
            assertThat(replay.verify()).isEmpty();
            assertNames(assertThrows(IllegalArgumentException.class, () -> replay.seek(4)), "a restore skipped");
        }
    }

    @Test
    void aSimulationIsRecordedOnceAtATimeAndClosingItEndsThat() throws IOException {
        Recording second;
        try (Simulation sim = Market.builder().build()) {
            Recording first = sim.record(file.resolveSibling("first"));
            assertNames(assertThrows(IllegalStateException.class, () -> sim.record(file)), "already");
            sim.tick();
            first.close();
            assertNames(assertThrows(IllegalArgumentException.class, () -> sim.record(file, 0, 0)), "at least 1");
            assertNames(assertThrows(IOException.class, () -> sim.record(file.resolve("deeper"))), "folder");
            second = sim.record(file);
            first.close();
            Market.play(sim, 3);
        }
        second.close();
        try (Replay replay = open()) {
            assertThat(replay.isComplete()).isTrue();
            assertThat(List.of(replay.firstTick(), replay.lastTick()))
                    .containsExactly(1L, 4L)
                    .inOrder();
        }
    }

    @Test
    void seekingPutsAReplayBackOnTrack() throws IOException {
        List<Long> checksums = Market.record(file, 6);
        try (Replay replay = open()) {
            replay.simulation().tick();
            assertNames(assertThrows(IllegalStateException.class, replay::tick), "seek");
            replay.simulation().edit().spawn(new Purse(1));
            steal(replay.simulation());
            replay.seek(2);
            assertThat(playAll(replay)).isEqualTo(checksums.subList(3, 7));
        }
    }

    @Test
    void aReplayOfAnotherLevelOrGameIsRefusedByName() throws IOException {
        Simulation.Builder builder = DriftGame.builder(Quirk.NONE);
        try (Simulation sim = builder.resource(Quirk.class, Quirk.NONE, "caves").build();
                Recording recording = sim.record(file)) {
            DriftGame.populate(sim, 1);
        }
        builder.resource(Quirk.class, Quirk.NONE, "hills");
        assertNames(
                assertThrows(MigrationException.class, () -> Replay.open(file, builder)), "Quirk", "caves", "hills");
        assertNames(assertThrows(MigrationException.class, this::open), "Position is gone", "Velocity is gone");
    }
}
