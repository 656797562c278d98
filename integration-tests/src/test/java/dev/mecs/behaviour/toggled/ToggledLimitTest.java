package dev.mecs.behaviour.toggled;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.toggled.Battle.Armour;
import dev.mecs.behaviour.toggled.Battle.Curse;
import dev.mecs.behaviour.toggled.Battle.Glow;
import dev.mecs.behaviour.toggled.Battle.Health;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

/** A toggled component takes a block in each page that it reaches, and no command passes the limit for one. */
class ToggledLimitTest {
    private static final Curse CURSE = new Curse("x");

    @RegisterExtension
    final Simulations sims = new Simulations(BattleRegistry.get());

    private Simulation limitedTo(long bytes) {
        return sims.start(builder -> Battle.running(builder, "Battle.cool").memoryLimit(bytes));
    }

    private static byte[] bytes(Simulation sim) {
        return SnapshotData.of(sim.snapshot()).toBytes();
    }

    /** The save has the list of tables too, which a checksum leaves out. */
    private static void assertLeavesNoTrace(Simulation sim, Executable edit) {
        byte[] before = bytes(sim);
        assertRefused(sim, IllegalStateException.class, edit, "memoryLimit");
        assertThat(bytes(sim)).isEqualTo(before);
    }

    @Test
    void aRowThatWouldCarryOneToAPageWithNoRoomStays() {
        Simulation sim = limitedTo(100_000);
        sim.edit().spawnMany(500, new Health(1));
        Entity cursed = sim.edit().spawn(new Health(1), new Armour(), CURSE);

        assertLeavesNoTrace(sim, () -> sim.edit().remove(cursed, Armour.class));
    }

    @Test
    void soDoesOneWhoseHoleWouldBeFilledByACarrier() {
        Simulation sim = limitedTo(300_000);
        List<Entity> all = sim.edit().spawnMany(600, new Health(1));
        sim.edit().set(all.get(599), CURSE);

        assertLeavesNoTrace(sim, () -> sim.edit().set(all.get(0), new Armour()));
        assertThat(sim.edit().set(all.get(598), new Armour())).isTrue();
        assertThat(sim.edit().destroy(all.get(0))).isTrue();
    }

    @Test
    void aSpawnThatFitsThePagesBlockNeedsNoMore() {
        Simulation sim = limitedTo(220_000);
        sim.edit().spawnMany(300, new Health(1), CURSE);

        assertThat(sim.edit().spawnMany(212, new Health(1), CURSE)).hasSize(212);
        assertLeavesNoTrace(sim, () -> sim.edit().spawn(new Health(1), CURSE));
    }

    /** The refusal of a spawn that can never fit says how much is in use. */
    private static long used(Simulation sim) {
        String refusal = assertThrows(
                        IllegalStateException.class, () -> sim.edit().spawnMany(1_100, new Glow(0), CURSE))
                .getMessage();
        Matcher number = Pattern.compile("uses (\\d+)").matcher(refusal);
        assertThat(number.find()).isTrue();
        return Long.parseLong(number.group(1));
    }

    @Test
    void noEditButADestroyPassesTheLimitAndARefusalChangesNothing() {
        int refusals = 0;
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            long limit = 20_000 + random.nextInt(400_000);
            Simulation sim = limitedTo(limit);
            sim.edit().spawn(new Health(1));
            for (int move = 0; move < 40; move++) {
                byte[] before = bytes(sim);
                try {
                    edit(sim, random);
                } catch (IllegalStateException refused) {
                    refusals++;
                    assertThat(refused).hasMessageThat().contains("memoryLimit");
                    assertThat(bytes(sim)).isEqualTo(before);
                }
                assertThat(used(sim)).isAtMost(limit);
            }
        }
        assertThat(refusals).isGreaterThan(100);
    }

    private static void edit(Simulation sim, Random random) {
        List<Entity> all = sim.entities().with();
        Entity entity = all.get(random.nextBoolean() ? all.size() - 1 : random.nextInt(all.size()));
        Object plain = List.of(new Health(1), new Armour(), new Owner(1)).get(random.nextInt(3));
        switch (random.nextInt(8)) {
            case 0 -> sim.edit().spawnMany(random.nextInt(400), plain);
            case 1 -> sim.edit().spawnMany(1 + random.nextInt(70), plain, CURSE);
            case 2 ->
                sim.edit()
                        .spawnMany(
                                1 + random.nextInt(20), Prefab.of(plain, CURSE).child(Prefab.of(CURSE)));
            case 3 -> sim.edit().set(entity, CURSE);
            case 4, 5 -> sim.edit().set(entity, plain);
            default -> sim.edit().remove(entity, plain.getClass());
        }
    }
}
