package dev.mecs.laws;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A recorded simulation that is restored, or goes back to a checkpoint, at random. It hears of all that is done to a
 * reference, which is never restored, and must have the same checksums: as it goes, after a rollback, and in its
 * replay.
 */
public final class Traveller implements AutoCloseable {
    private static final int SEEKS = 4;

    private final Dice dice;
    private final Simulation reference;
    private final Supplier<Simulation.Builder> builders;
    private final HostedSimulation sim;
    private final Path save;
    private final Path run;
    private final Recording recording;
    private final List<Long> checksums = new ArrayList<>();

    /** A seek shows a restored state, where that took the place of the one in which the tick ended. */
    private final NavigableMap<Long, Long> restoredChecksums = new TreeMap<>();

    private final List<Consumer<Simulation>> sinceConfirmed = new ArrayList<>();
    private Snapshot confirmed;

    /** The builders may differ in all that must not matter. */
    public Traveller(long seed, Simulation reference, Supplier<Simulation.Builder> builders) throws IOException {
        this.reference = reference;
        this.builders = builders;
        dice = new Dice(seed);
        sim = HostedSimulation.build(builders.get(), true);
        save = Files.createTempFile("mecs", ".snapshot");
        run = Files.createTempFile("mecs", ".recording");
        recording = sim.record(run, 1 + dice.below(30), dice.pick(List.of(0, 3, 64)));
        confirmed = reference.snapshot();
        sim.keepCheckpoint();
        checksums.add(reference.checksum());
    }

    /** Does what has just been done to the reference. */
    public void follow(Consumer<Simulation> action) {
        action.accept(sim);
        sinceConfirmed.add(action);
        if (dice.oneIn(28)) travel();
    }

    /** Runs the tick that the reference has just run. */
    public void followTick() {
        long checksum = reference.checksum();
        long dropped = reference.report().dropped();
        checksums.add(checksum);
        follow(follower -> {
            follower.tick();
            assertWithMessage("checksum of tick %s", follower.tickNumber())
                    .that(follower.checksum())
                    .isEqualTo(checksum);
            assertThat(follower.report().dropped()).isEqualTo(dropped);
        });
    }

    private void travel() {
        try {
            if (SnapshotData.of(confirmed).input().isEmpty() && dice.oneIn(2)) {
                wander();
                goBack();
                sinceConfirmed.forEach(action -> action.accept(sim));
            } else if (dice.oneIn(2)) {
                wander();
                restore(carried(confirmed));
                sinceConfirmed.forEach(action -> action.accept(sim));
            } else {
                try (Simulation other = builders.get().seed(-1).build()) {
                    other.restore(carried(confirmed));
                    sinceConfirmed.forEach(action -> action.accept(other));
                    wander();
                    restore(other.snapshot());
                }
            }
            confirmed = reference.snapshot();
            sinceConfirmed.clear();
            sim.keepCheckpoint();
            assertWithMessage("the saves at tick %s are the same", sim.tickNumber())
                    .that(Arrays.equals(bytesOf(sim.snapshot()), bytesOf(confirmed)))
                    .isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves tables, rows, links and queues that the restore must undo. */
    private void wander() {
        for (int left = dice.below(4); left > 0; left--) {
            List<Entity> all = sim.entities().with();
            if (!all.isEmpty()) {
                sim.edit().destroy(dice.pick(all));
                sim.edit().set(dice.pick(all), dice.oneIn(2) ? new Owner(3) : new ChildOf(dice.pick(all)));
            }
            sim.edit().spawnMany(dice.pick(List.of(1, 600)), new Owner(3));
            if (dice.oneIn(2)) sim.tick();
        }
    }

    private Snapshot carried(Snapshot snapshot) throws IOException {
        if (dice.oneIn(3)) return snapshot;
        if (dice.oneIn(2)) return SnapshotEditor.of(snapshot).toSnapshot();
        snapshot.writeTo(save);
        return Snapshot.read(save);
    }

    private byte[] bytesOf(Snapshot snapshot) throws IOException {
        snapshot.writeTo(save);
        return Files.readAllBytes(save);
    }

    private void restore(Snapshot snapshot) {
        sim.restore(snapshot);
        noteRestored();
    }

    private void goBack() {
        // A checkpoint leaves the waiting input alone, so a tick takes that away.
        sim.tick();
        sim.goBack();
        noteRestored();
    }

    private void noteRestored() {
        restoredChecksums.tailMap(sim.tickNumber()).clear();
        restoredChecksums.put(sim.tickNumber(), sim.checksum());
    }

    /** Ends the recording, plays it through, and seeks in it. */
    public void assertReplays() throws IOException {
        recording.close();
        try (Replay replay = Replay.open(run, builders.get())) {
            assertThat(replay.lastTick()).isEqualTo(reference.tickNumber());
            for (long checksum : checksums.subList(1, checksums.size())) {
                assertThat(replay.tick()).isTrue();
                assertThat(replay.simulation().checksum()).isEqualTo(checksum);
                assertThat(replay.check()).isEmpty();
            }
            assertThat(replay.tick()).isFalse();
            assertThat(replay.simulation().checksum()).isEqualTo(reference.checksum());
            for (int i = 0; i < SEEKS; i++) {
                int tick = dice.below(checksums.size());
                replay.seek(tick);
                assertWithMessage("seek to %s", tick)
                        .that(replay.simulation().checksum())
                        .isEqualTo(restoredChecksums.getOrDefault((long) tick, checksums.get(tick)));
                if (replay.tick()) assertTraceIsTrue(replay);
            }
        }
    }

    /**
     * With one more entity the checksum differs, so the finder compares all that was traced. Nothing else may differ.
     */
    private static void assertTraceIsTrue(Replay replay) {
        Entity extra = replay.simulation().edit().spawn();
        Desync desync = replay.check().orElseThrow();
        if (desync.seenAtTick() == desync.tickNumber()) {
            desync.difference()
                    .ifPresent(difference -> assertThat(difference.entity()).isEqualTo(extra));
        }
    }

    @Override
    public void close() throws IOException {
        sim.close();
        Files.delete(save);
        Files.delete(run);
    }
}
