package dev.mecs.laws.search;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.laws.Dice;
import dev.mecs.laws.search.Wilds.After;
import dev.mecs.laws.search.Wilds.Before;
import dev.mecs.laws.search.Wilds.Blast;
import dev.mecs.laws.search.Wilds.Canvas;
import dev.mecs.laws.search.Wilds.Friends;
import dev.mecs.laws.search.Wilds.Hidden;
import dev.mecs.laws.search.Wilds.Leader;
import dev.mecs.laws.search.Wilds.Member;
import dev.mecs.laws.search.Wilds.Mood;
import dev.mecs.laws.search.Wilds.Position;
import dev.mecs.laws.search.Wilds.Ranked;
import dev.mecs.laws.search.Wilds.Seen;
import dev.mecs.laws.search.Wilds.Side;
import dev.mecs.laws.search.Wilds.Temper;
import dev.mecs.laws.search.Wilds.Velocity;
import dev.mecs.laws.search.Wilds.Whisper;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An index always equals a scan, which {@link Wilds} checks in each search. Here one simulation of it goes through
 * threads, restores and checkpoints, and must agree with one that skips nothing and has none of that history.
 */
class SearchModelTest {
    private static final List<Float> ODD =
            List.of(Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MAX_VALUE, -1e30f, -0f);
    private static final List<Float> RADII = List.of(0f, 1f, 2f, 2f, 2f, 5f, 1e25f, Float.POSITIVE_INFINITY);

    private final ExecutorService pool = Executors.newFixedThreadPool(3);
    private final Canvas canvas = new Canvas();

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("mecs.seeds", 4));
    }

    @AfterEach
    void stopThreads() {
        pool.shutdownNow();
    }

    private static Simulation.Builder builder() {
        return Simulation.builder(WildsRegistry.get());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void searchesAreTheSameWhateverCameBefore(long seed) {
        Dice dice = new Dice(seed);
        Simulation.Builder options =
                seed % 4 == 0 ? builder().verify(true) : Simulations.splitting(builder(), 1 + (int) seed % 4, pool);
        try (HostedSimulation sim = HostedSimulation.build(options, true);
                View view = View.builder(ScreenRegistry.get())
                        .resource(Canvas.class, canvas)
                        .watchAll(sim)) {
            for (int i = 0; i < 300; i++) spawn(sim.edit(), dice, seed % 2 == 0 ? 12 : 2);
            Snapshot start = sim.snapshot();
            for (int round = 0; round < 8; round++) {
                wander(sim, dice);
                if (round == 5) sim.restore(start);
                if (round == 3) sim.reload(options);
                try (Simulation fresh = builder().executeAllSystems(true).build()) {
                    fresh.restore(sim.snapshot());
                    for (int tick = 0; tick < 4; tick++) {
                        long choices = dice.below(1 << 30);
                        assertThat(play(sim, new Dice(choices))).isEqualTo(play(fresh, new Dice(choices)));
                        assertThat(sim.checksum()).isEqualTo(fresh.checksum());
                        checkFrames(view);
                    }
                }
            }
        }
    }

    @Test
    void aRecordingReplaysExactly() throws IOException {
        Path file = folder.resolve("wilds.mecsr");
        Dice dice = new Dice(9);
        try (Simulation sim = builder().build()) {
            for (int i = 0; i < 200; i++) spawn(sim.edit(), dice, 3);
            play(sim, dice);
            try (Recording recording = sim.record(file)) {
                for (int tick = 0; tick < 10; tick++) play(sim, dice);
            }
        }
        try (Replay replay = Replay.open(file, builder())) {
            assertThat(replay.verify()).isEmpty();
        }
    }

    /** Plays ticks that are then taken back, some after most entities have gone. */
    private static void wander(HostedSimulation sim, Dice dice) {
        sim.keepCheckpoint();
        if (dice.oneIn(2)) {
            sim.entities().with(Position.class).stream().skip(9).forEach(sim.edit()::destroy);
        }
        play(sim, dice);
        play(sim, dice);
        sim.goBack();
    }

    /** Edits and ticks, and gives a digest of the host's own searches. */
    private static long play(Simulation sim, Dice dice) {
        long digest = 0;
        for (int edits = dice.below(20); edits > 0; edits--) {
            edit(sim.edit(), dice);
            digest = 31 * digest
                    + Wilds.checkAround(
                            sim.entities().query(Seen.class), coordinate(dice), coordinate(dice), dice.pick(RADII));
        }
        sim.submit(new Whisper(coordinate(dice), coordinate(dice)));
        sim.submit(new Blast(coordinate(dice), coordinate(dice), dice.below(5)));
        sim.submit(new Whisper(coordinate(dice), coordinate(dice)));
        sim.tick();
        int team = dice.below(Wilds.TEAMS);
        Entities entities = sim.entities();
        Wilds.requireSame(
                entities.with(Side.class).stream()
                        .filter(entity -> entities.get(entity, Side.class).team() == team)
                        .toList(),
                Wilds.listed(entities.query(Member.class).where(Side.class, team), Member::entity));
        return digest + Wilds.checkOrder(entities.query(Ranked.class));
    }

    private static void edit(EntityLibrary library, Dice dice) {
        Entity entity = dice.pick(library.with(Position.class));
        switch (dice.below(10)) {
            case 0 -> library.destroy(entity);
            case 1 -> library.set(entity, position(dice));
            case 2 -> library.set(entity, new Side(dice.below(Wilds.TEAMS)));
            case 3 -> library.set(entity, new Temper(dice.pick(List.of(Mood.values()))));
            case 4 -> library.set(entity, dice.oneIn(2) ? new Hidden() : new Leader());
            case 5 ->
                library.remove(
                        entity,
                        dice.pick(List.of(Hidden.class, Leader.class, Temper.class, Side.class, ChildOf.class)));
            case 6 -> library.spawn(position(dice), new ChildOf(entity));
            case 7 -> library.setFor(entity, new Hidden(), 1 + dice.below(3));
            default -> spawn(library, dice, 3);
        }
    }

    private static void spawn(EntityLibrary library, Dice dice, int stillForEachMoving) {
        List<Object> parts = new ArrayList<>(List.of(position(dice), new Side(dice.below(Wilds.TEAMS))));
        if (dice.oneIn(stillForEachMoving)) parts.add(new Velocity(dice.below(3) / 4f, dice.below(3) - 1f));
        if (dice.oneIn(4)) parts.addAll(List.of(new Before(dice.pick(RADII), 0), new After(dice.pick(RADII), 0)));
        if (dice.oneIn(10)) parts.add(new Friends(0));
        if (dice.oneIn(4)) parts.add(new Temper(dice.pick(List.of(Mood.values()))));
        if (dice.oneIn(40)) parts.add(new Leader());
        library.spawn(parts.toArray());
    }

    private static Position position(Dice dice) {
        return new Position((short) 0, coordinate(dice), coordinate(dice));
    }

    private static float coordinate(Dice dice) {
        return dice.oneIn(40) ? dice.pick(ODD) : (dice.below(49) - 24) / 2f;
    }

    private void checkFrames(View view) {
        for (int frame = 0; frame < 2; frame++) {
            canvas.entities.clear();
            canvas.heights.clear();
            view.update(1 / 120.0);
            List<Integer> places =
                    IntStream.range(0, canvas.entities.size()).boxed().toList();
            assertThat(places)
                    .isInStrictOrder(Comparator.<Integer, Float>comparing(canvas.heights::get)
                            .thenComparing(canvas.entities::get));
            assertThat(new TreeSet<>(canvas.entities))
                    .containsExactlyElementsIn(view.entities().with(Position.class));
        }
    }
}
