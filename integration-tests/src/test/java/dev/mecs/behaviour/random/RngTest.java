package dev.mecs.behaviour.random;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.random.RandomGame.Charm;
import dev.mecs.behaviour.random.RandomGame.Draws;
import dev.mecs.behaviour.random.RandomGame.Luck;
import dev.mecs.behaviour.random.RandomGame.Marked;
import dev.mecs.behaviour.random.RandomGame.OpenChest;
import dev.mecs.behaviour.random.RandomGame.Probe;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class RngTest {
    private static final int DRAWS = 20_000;

    @RegisterExtension
    final Simulations games = new Simulations(RandomGameRegistry.get());

    private Simulation start(long seed, Draws draws) {
        return games.start(builder -> builder.seed(seed).resource(Draws.class, draws));
    }

    private Simulation start(long seed) {
        return start(seed, Rng::nextLong);
    }

    private void withRng(Draws draws) {
        Simulation sim = start(7, draws);
        sim.submit(new Probe());
        sim.tick();
        assertThat(sim.report().visited("RandomGame.probe")).isEqualTo(1);
    }

    private <T> List<T> draw(Function<Rng, T> one) {
        List<T> values = new ArrayList<>();
        withRng(rng -> Stream.generate(() -> one.apply(rng)).limit(DRAWS).forEach(values::add));
        return values;
    }

    /** Every one of the outcomes came up within a tenth of its share, and nothing else did. */
    private static void assertEven(List<?> values, Object... outcomes) {
        assertThat(Set.copyOf(values)).containsExactlyElementsIn(outcomes);
        int share = values.size() / outcomes.length;
        for (Object outcome : outcomes) {
            assertThat(Collections.frequency(values, outcome))
                    .isWithin(share / 10)
                    .of(share);
        }
    }

    @Test
    void wholeNumbersFillTheirRangeEvenly() {
        assertEven(draw(rng -> rng.nextInt(1)), 0);
        assertEven(draw(rng -> rng.nextInt(5)), 0, 1, 2, 3, 4);
        assertEven(draw(rng -> rng.nextInt(-2, 2)), -2, -1, 0, 1);
        assertEven(draw(rng -> rng.nextLong(3)), 0L, 1L, 2L);
        assertEven(draw(rng -> rng.nextInt() >> 30), -2, -1, 0, 1);
        assertEven(draw(rng -> rng.nextLong() >> 62), -2L, -1L, 0L, 1L);
        assertEven(draw(Rng::nextBoolean), true, false);
    }

    @Test
    void hugeRangesNeitherOverflowNorFavourLowValues() {
        assertEven(draw(rng -> rng.nextInt(Integer.MIN_VALUE, Integer.MAX_VALUE) >> 30), -2, -1, 0, 1);
        assertEven(draw(rng -> rng.nextInt(3 << 29) >> 29), 0, 1, 2);
        assertEven(draw(rng -> rng.nextLong(3L << 61) >> 61), 0L, 1L, 2L);
        assertEven(
                draw(rng -> Math.floor(rng.nextFloat(-Float.MAX_VALUE, Float.MAX_VALUE) / 0x1p127)),
                -2.0,
                -1.0,
                0.0,
                1.0);
    }

    @Test
    void fractionsFillTheirRangeEvenly() {
        assertEven(draw(rng -> Math.floor(rng.nextFloat() * 4)), 0.0, 1.0, 2.0, 3.0);
        assertEven(draw(rng -> Math.floor(rng.nextDouble() * 4)), 0.0, 1.0, 2.0, 3.0);
        assertEven(draw(rng -> Math.floor(rng.nextFloat(3))), 0.0, 1.0, 2.0);
        assertEven(draw(rng -> Math.floor(rng.nextFloat(-1, 2))), -1.0, 0.0, 1.0);
    }

    @Test
    void roundingNeverReachesTheBound() {
        assertEven(draw(rng -> rng.nextFloat(1, Math.nextUp(1f))), 1f);
        assertEven(draw(rng -> rng.nextFloat(Float.MIN_VALUE)), 0f);
    }

    @Test
    void aRangeWithNoSpreadGivesItsOneValue() {
        assertEven(draw(rng -> rng.nextFloat(2.5f, 2.5f)), 2.5f);
        assertEven(draw(rng -> rng.nextFloat(0)), 0f);
        assertEven(draw(rng -> Math.abs(rng.nextFloat(-0f, 0f))), 0f);
    }

    @Test
    void takingARangesSpreadAwayLeavesTheLaterDrawsAsTheyWere() {
        List<Long> later = new ArrayList<>();
        for (float spread : new float[] {1, 0}) {
            withRng(rng -> {
                rng.nextFloat(-spread, spread);
                later.add(rng.nextLong());
            });
        }
        assertThat(later.get(1)).isEqualTo(later.get(0));
    }

    @Test
    void anEmptyOrEndlessRangeIsRefused() {
        withRng(rng -> List.<Executable>of(
                        () -> rng.nextInt(0),
                        () -> rng.nextInt(-1),
                        () -> rng.nextInt(3, 3),
                        () -> rng.nextLong(0),
                        () -> rng.nextFloat(-1),
                        () -> rng.nextFloat(Float.NaN, Float.NaN),
                        () -> rng.nextFloat(Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY),
                        () -> rng.nextFloat(Float.NaN),
                        () -> rng.nextFloat(Float.POSITIVE_INFINITY),
                        () -> rng.nextFloat(2, 1),
                        () -> rng.nextFloat(Float.NEGATIVE_INFINITY, 0))
                .forEach(call -> assertThrows(IllegalArgumentException.class, call)));
    }

    @Test
    void seedTickMethodAndEntityEachChangeTheDraw() {
        List<Long> draws = new ArrayList<>();
        for (long seed = 0; seed < 4; seed++) {
            Simulation sim = start(seed);
            List<Entity> entities = sim.edit().spawnMany(4, new Luck(0), new Charm(0));
            for (int tick = 0; tick < 4; tick++) {
                sim.tick();
                for (Entity entity : entities) {
                    draws.add(sim.entities().get(entity, Luck.class).value());
                    draws.add(sim.entities().get(entity, Charm.class).value());
                }
            }
        }
        assertThat(draws).containsNoDuplicates();
    }

    @Test
    void anEntitysDrawIgnoresItsRowItsNeighboursAndOtherMethods() {
        Simulation alone = start(7);
        Entity entity = alone.edit().spawn(new Luck(0));
        Simulation crowded = start(7);
        assertThat(crowded.edit().spawn(new Luck(0), new Charm(0))).isEqualTo(entity);
        crowded.edit().spawnMany(700, new Luck(0), new Charm(0), new Marked());
        crowded.edit().set(entity, new Marked());
        crowded.submit(new OpenChest());
        alone.tick();
        crowded.tick();

        assertThat(crowded.entities().get(entity, Luck.class))
                .isEqualTo(alone.entities().get(entity, Luck.class));
    }

    @Test
    void twoChestsInOneTickGiveDifferentRollsWhichOtherMessagesDoNotShift() {
        Simulation sim = start(7);
        List.of(new OpenChest(), new OpenChest()).forEach(sim::submit);
        sim.tick();
        List<Object> rolls = games.logged();
        assertThat(Set.copyOf(rolls)).hasSize(2);

        Simulation other = start(7);
        List.of(new Probe(), new OpenChest(), new Probe(), new OpenChest()).forEach(other::submit);
        other.tick();
        assertThat(games.logged()).isEqualTo(rolls);
    }

    /** Players' saved games depend on these values, so they must never change. */
    @Test
    void theAlgorithmIsPinned() {
        Simulation sim = start(7);
        Entity entity = sim.edit().spawn(new Luck(0));
        sim.tick();
        List<Object> values =
                new ArrayList<>(List.of(sim.entities().get(entity, Luck.class).value()));
        withRng(rng -> values.addAll(List.of(
                rng.nextLong(),
                rng.nextLong(1_000_000),
                rng.nextInt(),
                rng.nextInt(1_000),
                rng.nextInt(-500, 500),
                rng.nextFloat(),
                rng.nextFloat(10),
                rng.nextFloat(-5, 5),
                rng.nextDouble(),
                rng.nextBoolean())));

        assertThat(values)
                .containsExactly(
                        1380739709733554299L,
                        3010955131112046823L,
                        407241L,
                        1956741876,
                        603,
                        -234,
                        0.01519984f,
                        1.6468757f,
                        -2.6463854f,
                        0.9754977432997601,
                        true)
                .inOrder();
    }
}
