package dev.mecs.behaviour.desyncs;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Fuse;
import dev.mecs.behaviour.drift.DriftGame.Position;
import dev.mecs.behaviour.drift.DriftGame.Push;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.behaviour.drift.DriftGame.Velocity;
import dev.mecs.behaviour.drift.DriftGame.Wind;
import dev.mecs.behaviour.market.Market;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesyncsTest {
    private static final int LARGE = 5000;
    private static final Consumer<Simulation> PLAIN = sim -> sim.advance(40);

    @TempDir
    Path folder;

    private int files;

    private static Entity entity(int index) {
        return Entity.fromBits(1L << 32 | index);
    }

    private static Difference quirkOf(int index) {
        return new Difference(entity(index), "Velocity", "y", "2.0", "2.5", "DriftGame.steer");
    }

    private Path record(int entities, int tracedRows, Quirk quirk, Consumer<Simulation> play) throws IOException {
        Path file = folder.resolve("run" + files++);
        try (Simulation sim = DriftGame.builder(quirk).build()) {
            DriftGame.populate(sim, entities);
            Recording recording = sim.record(file, 16, tracedRows);
            play.accept(sim);
            recording.close();
        }
        return file;
    }

    private Path small(Consumer<Simulation> play) throws IOException {
        return record(10, 64, Quirk.NONE, play);
    }

    private static Consumer<Simulation> after(int ticks, Consumer<Simulation> act) {
        return sim -> {
            sim.advance(ticks);
            act.accept(sim);
            sim.advance(40 - ticks);
        };
    }

    private static Desync replayed(Path file, Quirk quirk) throws IOException {
        try (Replay replay = Replay.open(file, DriftGame.builder(quirk))) {
            Desync desync = replay.verify().orElseThrow();
            assertThat(replay.simulation().tickNumber()).isEqualTo(desync.tickNumber());
            return desync;
        }
    }

    private static void assertFound(Desync desync, long tick, long seenAtTick, Difference difference) {
        assertThat(desync.difference()).hasValue(difference);
        assertThat(List.of(desync.tickNumber(), desync.seenAtTick()))
                .containsExactly(tick, seenAtTick)
                .inOrder();
    }

    @ParameterizedTest
    @CsvSource({
        "10, 64, 1, 7",
        "10, 64, 16, 7",
        "10, 64, 17, 7",
        "10, 64, 40, 0",
        "5000, 64, 25, 63",
        "5000, 5000, 25, 4321"
    })
    void aTracedEntityIsFoundInItsTickWithTheCauseBeforeItsEffect(int entities, int traced, long tick, int index)
            throws IOException {
        Quirk quirk = new Quirk(tick, index);
        Path good = record(entities, traced, Quirk.NONE, PLAIN);
        assertFound(
                Desync.between(good, record(entities, traced, quirk, PLAIN)).orElseThrow(), tick, tick, quirkOf(index));
        assertFound(replayed(good, quirk), tick, tick, quirkOf(index));
    }

    @ParameterizedTest
    @CsvSource({"64, 25, 32", "64, 32, 32", "64, 33, 40", "0, 25, 32"})
    void anUntracedEntityIsFoundAtTheNextKeyframe(int traced, long tick, long keyframe) throws IOException {
        Quirk quirk = new Quirk(tick, 4321);
        Path good = record(LARGE, traced, Quirk.NONE, PLAIN);
        Path bad = record(LARGE, traced, quirk, PLAIN);
        assertFound(Desync.between(good, bad).orElseThrow(), tick, keyframe, quirkOf(4321));
        assertFound(Desync.between(good, bad, DriftGame.builder(quirk)).orElseThrow(), tick, keyframe, quirkOf(4321));
        assertFound(replayed(good, quirk), tick, keyframe, quirkOf(4321));
    }

    @Test
    void withTheGameOtherInputIsFoundInItsTickHoweverLargeTheWorld() throws IOException {
        Path first = record(LARGE, 64, Quirk.NONE, PLAIN);
        Path second = record(LARGE, 64, Quirk.NONE, after(20, sim -> sim.submit(new Push(entity(4321), 3))));
        Desync desync =
                Desync.between(first, second, DriftGame.builder(Quirk.NONE)).orElseThrow();
        assertFound(desync, 21, 21, new Difference(entity(4321), "Velocity", "x", "1.0", "4.0", "DriftGame.steer"));
        assertThat(desync.toString()).endsWith("Their input first differs in tick 21.");
    }

    @Test
    void anotherSeedOrLevelIsPointedOut() throws IOException {
        List<Simulation.Builder> builders = List.of(
                DriftGame.builder(Quirk.NONE)
                        .resource(Quirk.class, Quirk.NONE, "caves")
                        .seed(1),
                DriftGame.builder(Quirk.NONE)
                        .resource(Quirk.class, new Quirk(3, 99), "hills")
                        .seed(2));
        for (int i = 0; i < 2; i++) {
            try (Simulation sim = builders.get(i).build()) {
                // One is recorded from before its set-up. That alone is no desync.
                if (i == 0) sim.record(folder.resolve("0"));
                DriftGame.populate(sim, 100);
                if (i == 1) sim.record(folder.resolve("1"));
                sim.advance(4);
            }
        }
        Desync desync = Desync.between(folder.resolve("0"), folder.resolve("1"), builders.get(0))
                .orElseThrow();
        assertFound(desync, 3, 4, quirkOf(99));
        assertThat(desync.toString()).containsMatch("seeds differ: 1 vs 2.\nTheir fingerprints of .*Quirk differ");
        assertThrows(
                MigrationException.class,
                () -> Desync.between(folder.resolve("0"), folder.resolve("1"), Market.builder()));
    }

    @Test
    void aDesyncReadsAlone() throws IOException {
        assertThat(replayed(small(PLAIN), new Quirk(25, 7)).toString()).isEqualTo("""
                The runs part in tick 25.
                Entity[7v1] Velocity.y: 2.0 vs 2.5 (written by DriftGame.steer)""");
    }

    @Test
    void aRollbackWithCorrectedInputIsNoDesyncButOneAlteredFieldIs() throws IOException {
        Consumer<Simulation> push = sim -> sim.submit(new Push(entity(3), 5));
        Consumer<Simulation> mispredict = sim -> {
            sim.advance(17);
            Snapshot confirmed = sim.snapshot();
            sim.advance(16);
            sim.restore(confirmed);
            push.accept(sim);
            sim.advance(23);
        };
        Path server = small(after(17, push));
        assertThat(Desync.between(server, small(mispredict))).isEmpty();
        assertFound(
                Desync.between(server, record(10, 64, new Quirk(25, 7), mispredict))
                        .orElseThrow(),
                25,
                25,
                quirkOf(7));
    }

    @Test
    void entitiesComponentsAndSingletonsThatDifferAreNamed() throws IOException {
        Path plain = small(PLAIN);
        Map<Consumer<Simulation>, String> cases = Map.of(
                sim -> sim.edit().destroy(entity(4)), "Entity[4v1]: alive vs absent",
                sim -> sim.edit().spawn(), "Entity[10v1]: absent vs alive",
                sim -> sim.edit().remove(entity(4), Position.class),
                        "Entity[4v1] Position: {x=6.0, y=12.0} vs absent (written by DriftGame.move)",
                sim -> sim.edit().setSingleton(new Wind(2)), "Wind.force: 0.0 vs 2.0");
        for (Map.Entry<Consumer<Simulation>, String> one : cases.entrySet()) {
            Desync desync = Desync.between(plain, small(after(5, one.getKey()))).orElseThrow();
            assertThat(desync.tickNumber()).isEqualTo(6);
            assertThat(desync.difference().orElseThrow().toString()).isEqualTo(one.getValue());
        }
    }

    @Test
    void runsThatBeginApartPartAtOnce() throws IOException {
        Desync desync =
                Desync.between(small(PLAIN), record(11, 64, Quirk.NONE, PLAIN)).orElseThrow();
        assertFound(desync, 0, 0, new Difference(entity(10), "", "", "absent", "alive", ""));
    }

    @Test
    void onlyTheTicksThatBothHaveAreCompared() throws IOException {
        Path late = folder.resolve("late");
        try (Simulation sim = DriftGame.builder(new Quirk(35, 2)).build()) {
            DriftGame.populate(sim, 10);
            sim.advance(30);
            sim.record(late);
            sim.advance(30);
        }
        assertFound(Desync.between(small(PLAIN), late).orElseThrow(), 35, 35, quirkOf(2));
        assertThat(Desync.between(late, small(sim -> sim.advance(34)))).isEmpty();
        Path early = small(sim -> sim.advance(20));
        assertNames(
                assertThrows(IllegalArgumentException.class, () -> Desync.between(early, late)), "0 to 20", "30 to 60");
    }

    @Test
    void withNoTraceAndNoLaterKeyframeTheTickIsStillFound() throws IOException {
        Path good = record(10, 0, Quirk.NONE, sim -> {
            sim.advance(20);
            sim.edit().spawn(new Fuse(1));
            assertThrows(TickException.class, sim::tick);
        });
        Desync desync = replayed(good, new Quirk(18, 3));
        assertThat(desync.tickNumber()).isEqualTo(18);
        assertThat(desync.difference()).isEmpty();
        assertThat(desync.toString()).contains("more traced rows");
    }

    @Test
    void snapshotsListTheirDifferencesUpToALimit() {
        try (Simulation sim = DriftGame.builder(Quirk.NONE).build()) {
            DriftGame.populate(sim, 3);
            Snapshot before = sim.snapshot();
            sim.edit().set(entity(0), new Position(-0f, Float.NaN));
            sim.edit().set(entity(2), new Velocity(1, 2.5f));
            Snapshot after = sim.snapshot();
            assertThat(before.differences(after, 9))
                    .containsExactly(
                            quirkOf(2),
                            new Difference(entity(0), "Position", "x", "0.0", "-0.0", "DriftGame.move"),
                            new Difference(entity(0), "Position", "y", "0.0", "NaN", "DriftGame.move"))
                    .inOrder();
            assertThat(before.differences(after, 1)).containsExactly(quirkOf(2));
            assertThat(after.differences(sim.snapshot(), 9)).isEmpty();
        }
    }
}
