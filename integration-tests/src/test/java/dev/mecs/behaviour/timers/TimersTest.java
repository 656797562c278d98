package dev.mecs.behaviour.timers;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.timers.Effects.Ask;
import dev.mecs.behaviour.timers.Effects.Burning;
import dev.mecs.behaviour.timers.Effects.Exposure;
import dev.mecs.behaviour.timers.Effects.Ignite;
import dev.mecs.behaviour.timers.Effects.InLava;
import dev.mecs.behaviour.timers.Effects.Slowed;
import dev.mecs.behaviour.timers.Effects.Weather;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.Mirror;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimersTest {
    @RegisterExtension
    final Simulations sims = new Simulations(EffectsRegistry.get());

    private Simulation sim;
    private Entity entity;

    @BeforeEach
    void start() {
        sim = sims.start();
        entity = sim.edit().spawn(new Exposure(0, 0));
    }

    private Exposure exposureAfter(int ticks) {
        sim.advance(ticks);
        return sim.entities().get(entity, Exposure.class);
    }

    private void setBoth(int ticks) {
        sim.edit().setFor(entity, new Burning(9), ticks);
        sim.edit().setFor(entity, new Slowed(), ticks);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void systemsSeeTheComponentExactlyThatOftenWhoeverSetsIt(int ticks) {
        setBoth(ticks);
        assertThat(exposureAfter(20)).isEqualTo(new Exposure(ticks, ticks));

        sim.submit(new Ignite(entity, ticks));
        assertThat(exposureAfter(20)).isEqualTo(new Exposure(2 * ticks, ticks));

        sim.edit().setFor(entity, new InLava(ticks), 1);
        assertThat(exposureAfter(20)).isEqualTo(new Exposure(3 * ticks, 2 * ticks));
    }

    @Test
    void ticksLeftCountsTheSystemsPhasesToCome() {
        assertThat(sim.entities().ticksLeft(entity, Burning.class)).isEqualTo(0);
        setBoth(3);
        List<Integer> between = new ArrayList<>();
        for (int tick = 0; tick < 4; tick++) {
            between.add(sim.entities().ticksLeft(entity, Burning.class));
            sim.submit(new Ask(entity));
            sim.tick();
        }

        assertThat(between).containsExactly(3, 2, 1, 0).inOrder();
        assertThat(sims.logged())
                .containsExactly("true 3", "slowed 0", "true 2", "true 1", "false 0", "freed 0")
                .inOrder();
    }

    @Test
    void anotherSetForStartsTheTimeAgainWhetherLongerOrShorter() {
        setBoth(5);
        sim.advance(2);
        sim.edit().setFor(entity, new Burning(1), 10);
        sim.edit().setFor(entity, new Slowed(), 1);

        assertThat(exposureAfter(30)).isEqualTo(new Exposure(12, 3));
    }

    @Test
    void setMakesItPermanent() {
        setBoth(2);
        sim.edit().set(entity, new Burning(9));
        sim.edit().set(entity, new Slowed());

        assertThat(sim.entities().ticksLeft(entity, Slowed.class)).isEqualTo(0);
        assertThat(exposureAfter(30)).isEqualTo(new Exposure(30, 30));
    }

    @Test
    void anEntityThatTakesTheIndexInheritsNoTimer() {
        setBoth(2);
        Entity old = entity;
        sim.edit().destroy(old);
        entity = sim.edit().spawn(new Exposure(0, 0), new Burning(1), new Slowed());

        assertThat(entity.index()).isEqualTo(old.index());
        assertThat(exposureAfter(9)).isEqualTo(new Exposure(9, 9));
        setBoth(4);
        assertThat(sim.entities().ticksLeft(old, Burning.class)).isEqualTo(0);
        assertThat(sim.edit().setFor(old, new Slowed(), 1)).isFalse();
        assertThat(sim.entities().ticksLeft(entity, Slowed.class)).isEqualTo(4);
    }

    @Test
    void anEffectThatIsRenewedInItsLastTickStaysAndObserversHearNothing() {
        sim.edit().setFor(entity, new InLava(1), 10);

        assertThat(exposureAfter(11)).isEqualTo(new Exposure(10, 10));
        assertThat(sims.logged()).containsExactly("slowed 0");
        sim.tick();
        assertThat(sims.logged()).containsExactly("freed 0");
    }

    @Test
    void aToolThatWritesAFieldLeavesTheTimerRunning() {
        setBoth(2);
        sim.advance(2);
        Mirror.of(sim).handle(entity, "Burning").set("heat", 70);

        assertThat(sim.entities().get(entity, Burning.class)).isEqualTo(new Burning(70));
        assertThat(exposureAfter(5)).isEqualTo(new Exposure(2, 2));
    }

    @Test
    void waitingWakesNoSystem() {
        sim.edit().spawnMany(600).forEach(each -> sim.edit().setFor(each, new Burning(0), 50));
        sim.advance(10);

        assertThat(sim.report().visited("cool")).isEqualTo(0);
    }

    @Test
    void eachOfManyExpiresInItsOwnTick() {
        Random random = new Random(1);
        List<Entity> all = sim.edit().spawnMany(40_000);
        int[] ticks = IntStream.generate(() -> 1 + random.nextInt(random.nextInt(40) + 1))
                .limit(all.size())
                .toArray();
        for (int i = 0; i < ticks.length; i++) {
            sim.edit().setFor(all.get(i), new Burning(0), 1 + random.nextInt(40));
            sim.edit().setFor(all.get(i), new Burning(0), ticks[i]);
        }
        for (int tick = 1; tick <= 41; tick++) {
            sim.tick();
            assertThat(sim.entities().with(Burning.class))
                    .isEqualTo(IntStream.range(0, ticks.length)
                            .filter(i -> ticks[i] >= sim.tickNumber())
                            .mapToObj(all::get)
                            .toList());
        }
    }

    @Test
    void theLongestTimeSurvivesARestore() {
        sim.advance(3);
        setBoth(Integer.MAX_VALUE);
        sim.restore(sim.snapshot());
        sim.tick();

        assertThat(sim.entities().ticksLeft(entity, Slowed.class)).isEqualTo(Integer.MAX_VALUE - 1);
    }

    private long checksumAfter(BiConsumer<EntityLibrary, List<Entity>> edit) {
        Simulation other = sims.start();
        edit.accept(other.edit(), other.edit().spawnMany(2, new Burning(0), new Slowed()));
        other.tick();
        return other.checksum();
    }

    @Test
    void theChecksumTellsTimersApartAndForgetsThoseThatAreGone() {
        long permanent = checksumAfter((edit, two) -> {});
        List<Long> checksums = List.of(
                permanent,
                checksumAfter((edit, two) -> edit.setFor(two.get(0), new Slowed(), 1)),
                checksumAfter((edit, two) -> edit.setFor(two.get(0), new Slowed(), 2)),
                checksumAfter((edit, two) -> edit.setFor(two.get(1), new Slowed(), 2)),
                checksumAfter((edit, two) -> edit.setFor(two.get(1), new Burning(0), 2)));

        assertThat(checksums).containsNoDuplicates();
        assertThat(checksumAfter((edit, two) -> {
                    edit.setFor(two.get(0), new Slowed(), 5);
                    edit.set(two.get(0), new Slowed());
                }))
                .isEqualTo(permanent);
    }

    @Test
    void badArgumentsAreRefusedByName() {
        setBoth(5);
        EntityLibrary edit = sim.edit();
        Class<IllegalArgumentException> bad = IllegalArgumentException.class;
        assertRefused(sim, bad, () -> edit.setFor(entity, new Slowed(), 0), "Slowed cannot be set for 0 ticks");
        assertRefused(sim, bad, () -> edit.setFor(entity, new Burning(1), -4), "Burning", "-4", "at least 1");
        assertRefused(sim, bad, () -> edit.setFor(entity, new Weather(1), 1), "Weather is a singleton");
        assertRefused(sim, bad, () -> edit.setFor(entity, new Ask(entity), 1), "Ask is a message");
        assertRefused(sim, bad, () -> edit.setFor(entity, Slowed.class, 1), "Slowed.class is a class");
        assertRefused(sim, bad, () -> edit.setFor(entity, null, 1), "is null");
        assertRefused(sim, bad, () -> edit.setFor(null, new Slowed(), 1), "null");
        assertRefused(sim, bad, () -> edit.ticksLeft(entity, Weather.class), "Weather is a singleton");
        assertRefused(sim, bad, () -> edit.ticksLeft(null, Slowed.class), "null");

        edit.set(entity, new InLava(0));
        assertNames(assertThrows(TickException.class, sim::tick), "Effects.lava", "Burning cannot be set for 0 ticks");
    }
}
