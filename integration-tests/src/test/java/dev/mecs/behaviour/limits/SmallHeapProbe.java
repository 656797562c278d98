package dev.mecs.behaviour.limits;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Logged;
import dev.mecs.behaviour.limits.LimitsGame.Cargo;
import dev.mecs.behaviour.limits.LimitsGame.Letter;
import dev.mecs.behaviour.limits.LimitsGame.Letters;
import dev.mecs.behaviour.limits.LimitsGame.Owned;
import dev.mecs.behaviour.limits.LimitsGame.Pings;
import dev.mecs.behaviour.limits.LimitsGame.Position;
import dev.mecs.behaviour.limits.LimitsGame.Relic;
import dev.mecs.behaviour.limits.LimitsGame.Tally;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Runs into the end of a heap of {@link #HEAP}. Its argument is a folder that holds a snapshot of that size. */
final class SmallHeapProbe {
    static final String HEAP = "-Xmx32m";

    /** This many cargoes, letters or relics do not fit it. */
    static final int TOO_MANY = 70_000;

    static final Cargo CARGO = new Cargo(new long[0]);

    private SmallHeapProbe() {}

    public static void main(String[] args) throws Throwable {
        Path folder = Path.of(args[0]);
        List<ThrowingConsumer<Simulation>> checks = List.of(
                SmallHeapProbe::aSpawnIsRefusedAndLeavesNoTrace,
                SmallHeapProbe::inputIsRefusedAndWhatWasTakenArrives,
                SmallHeapProbe::loopbacksFailTheTick,
                SmallHeapProbe::aSearchIsRefusedAndGivesItsMemoryBack,
                SmallHeapProbe::anEditThatStopsHalfwayFailsTheSimulation,
                SmallHeapProbe::burstsOfDelayedLoopbacksDoNotAddUp,
                SmallHeapProbe::aJoinIsRefusedAndLeavesNoTrace,
                SmallHeapProbe::anEditorIsRefusedAndSoIsItsGrowth,
                SmallHeapProbe::aWorldThatOutgrowsTheHeapDisconnectsItsViewsAndGoesOn,
                sim -> aSnapshotIsRefused(sim, folder.resolve("large")),
                sim -> aKeyframeEndsTheRecordingButNotTheGame(sim, folder.resolve("run")),
                sim -> aLongQueueIsReadInItsOwnSize(sim, folder.resolve("queue")));
        for (ThrowingConsumer<Simulation> check : checks) {
            try (Simulation sim = builder().build()) {
                check.accept(sim);
            }
        }
        System.out.print(checks.size());
    }

    static Simulation.Builder builder() {
        return Simulation.builder(LimitsGameRegistry.get());
    }

    // The first count is too large for the index, and the second only for the list that is returned beside it.
    private static void aSpawnIsRefusedAndLeavesNoTrace(Simulation sim) {
        for (int count : new int[] {50_000_000, 2_200_000}) {
            assertRefused(
                    sim,
                    IllegalStateException.class,
                    () -> sim.edit().spawnMany(count, new Position(0)),
                    "-Xmx",
                    count + " entities");
        }
        assertThat(SnapshotEditor.of(sim.snapshot()).tables()).isEmpty();
        assertRefused(
                sim,
                IllegalStateException.class,
                () -> sim.edit().spawnMany(Integer.MAX_VALUE),
                "at most 1073741824 entities");
        assertRefused(sim, IllegalStateException.class, () -> sim.edit().spawnMany(1 << 30, CARGO), "memoryLimit");
    }

    private static void inputIsRefusedAndWhatWasTakenArrives(Simulation sim) {
        int[] taken = {0};
        assertRefused(
                sim,
                IllegalStateException.class,
                () -> IntStream.range(0, TOO_MANY).forEach(i -> {
                    sim.submit(new Letter(new long[0]));
                    taken[0]++;
                }),
                "-Xmx",
                "messages");
        sim.tick();
        assertThat(sim.entities().singleton(Tally.class).letters()).isEqualTo(taken[0]);
    }

    private static void aSearchIsRefusedAndGivesItsMemoryBack(Simulation sim) {
        sim.edit().spawnMany(3, new Owner(2));
        Snapshot few = sim.snapshot();
        sim.edit().spawnMany(900_000, new Owner(1));
        Iterable<Owned> owned = sim.entities().query(Owned.class).where(Owner.class, 2);
        assertRefused(sim, IllegalStateException.class, owned::iterator, "an index of 900003 entities", "-Xmx");
        sim.restore(few);
        assertThat(owned).hasSize(3);
    }

    private static void loopbacksFailTheTick(Simulation sim) {
        sim.submit(new Letters(TOO_MANY, 1));
        assertRefused(sim, TickException.class, sim::tick, "LimitsGame.letters", "-Xmx");
    }

    private static void anEditThatStopsHalfwayFailsTheSimulation(Simulation sim) {
        Snapshot empty = sim.snapshot();
        Entity root = sim.edit().spawn();
        sim.edit().spawnMany(TOO_MANY, new ChildOf(root), new Relic(new long[0]));
        sim.tick();

        assertNames(assertThrows(IllegalStateException.class, () -> sim.edit().destroy(root)), "lost Relic", "-Xmx");
        assertNames(assertThrows(IllegalStateException.class, sim::tick), "stopped halfway");
        sim.restore(empty);
        sim.tick();
        assertThat(sim.entities().singleton(Tally.class).relics()).isEqualTo(0);
    }

    /** Each burst's room is free again just when a lone loopback with a long delay could take it. */
    private static void burstsOfDelayedLoopbacksDoNotAddUp(Simulation sim) {
        for (int burst = 0; burst < 100; burst++) {
            sim.submit(new Letters(1_000, 2));
            sim.advance(2);
            sim.submit(new Pings(1, 1_000));
            sim.advance(2);
        }
        sim.advance(1_000);
        assertThat(sim.entities().singleton(Tally.class)).isEqualTo(new Tally(100, 100_000, 0));
    }

    // The smaller world fits the copy that views are fed from, but not a first delta beside it.
    private static void aJoinIsRefusedAndLeavesNoTrace(Simulation sim) {
        Snapshot empty = sim.snapshot();
        for (int count : new int[] {TOO_MANY, TOO_MANY / 2}) {
            // A delta leaves out what a new entity has in common with the one before, so the crates must differ.
            Random random = new Random(1);
            for (int i = 0; i < count; i++) {
                sim.edit().spawn(new Cargo(random.longs(60).toArray()));
            }
            assertRefused(sim, IllegalStateException.class, () -> watcher().join(sim), "-Xmx");
            assertThat(Probe.of(sim).pending(1)).isEmpty();
            assertThat(new byte[16 << 20]).isNotEmpty();
            sim.tick();
            sim.restore(empty);
        }
        try (View view = watcher().join(sim)) {
            assertThat(view.player()).isEqualTo(1);
        }
    }

    private static void aWorldThatOutgrowsTheHeapDisconnectsItsViewsAndGoesOn(Simulation sim) {
        Entity mover = sim.edit().spawn(new Position(0));
        try (View view = watcher().join(sim)) {
            sim.edit().spawnMany(TOO_MANY, CARGO);
            sim.advance(3);
            view.update(1);

            assertThat(view.disconnected().orElseThrow()).contains("-Xmx");
            assertThat(view.entities().with()).containsExactly(mover);
            assertThat(sim.entities().get(mover, Position.class).x()).isEqualTo(3);
            assertThat(new byte[16 << 20]).isNotEmpty();
        }
    }

    private static void anEditorIsRefusedAndSoIsItsGrowth(Simulation sim) {
        Snapshot empty = sim.snapshot();
        sim.edit().spawnMany(TOO_MANY / 2, CARGO);
        List<Snapshot> large = new ArrayList<>(List.of(sim.snapshot()));
        assertNames(assertThrows(IllegalStateException.class, () -> SnapshotEditor.of(large.get(0))), "-Xmx");
        assertNames(assertThrows(IllegalStateException.class, () -> empty.differences(large.get(0), 1)), "-Xmx");
        large.clear();

        SnapshotEditor editor = SnapshotEditor.of(empty);
        List<Value> cargo = List.of(new Value(editor.schema().type("Cargo"), Map.of()));
        int[] spawned = {0};
        assertNames(
                assertThrows(IllegalStateException.class, () -> {
                    for (; spawned[0] < TOO_MANY; spawned[0]++) editor.spawn(cargo);
                }),
                "-Xmx");
        assertNames(assertThrows(IllegalStateException.class, editor::toSnapshot), "-Xmx");
        assertThat(editor.with()).hasSize(spawned[0]);
    }

    private static View.Builder watcher() {
        return View.builder(WatcherRegistry.get());
    }

    private static void aSnapshotIsRefused(Simulation sim, Path large) {
        assertNames(assertThrows(IOException.class, () -> Snapshot.read(large)), large.toString(), "-Xmx");
        sim.edit().spawnMany(TOO_MANY, CARGO);
        assertRefused(sim, IllegalStateException.class, sim::snapshot, "snapshot", "-Xmx");
        sim.tick();
    }

    private static void aKeyframeEndsTheRecordingButNotTheGame(Simulation sim, Path file) throws IOException {
        Recording recording = sim.record(file, 5, 0);
        sim.edit().spawnMany(TOO_MANY, CARGO);
        try (Logged logged = new Logged()) {
            sim.advance(20);
            assertThat(logged.lines()).hasSize(1);
            assertThat(logged.lines().get(0)).contains(file + " could not be written");
        }

        assertNames(assertThrows(IOException.class, recording::close), file.toString(), "-Xmx");
        try (Replay replay = Replay.open(file, builder())) {
            assertThat(replay.lastTick()).isEqualTo(5);
            assertThat(replay.verify()).isEmpty();
        }
    }

    private static void aLongQueueIsReadInItsOwnSize(Simulation sim, Path file) throws IOException {
        sim.submit(new Pings(400_000, 1));
        sim.tick();
        sim.snapshot().writeTo(file);
        sim.restore(Snapshot.read(file));
        sim.tick();
        assertThat(sim.entities().singleton(Tally.class).pings()).isEqualTo(400_000);
    }
}
