package dev.mecs.laws.sparse;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.laws.sparse.FadeGame.less;

import dev.mecs.laws.sparse.FadeGame.Burn;
import dev.mecs.laws.sparse.FadeGame.Glow;
import dev.mecs.laws.sparse.FadeGame.Noise;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gathered rows are copied two columns at a time, and are marked only if something but their system follows them. The
 * checksum is such a follower.
 */
class GatheredColumnsTest {
    /** Enough for several segments of foreign memory. */
    private static final int ENTITIES = 20_000;

    private static final int EDITED_TICKS = 10;
    private static final int LONGEST = 5;
    private static final int NEVER = Integer.MAX_VALUE;

    private final Glow[] glows = new Glow[ENTITIES];
    private final Burn[] burns = new Burn[ENTITIES];
    private final Noise[] noises = new Noise[ENTITIES];

    @ParameterizedTest
    @CsvSource({"1, " + NEVER, "2, " + NEVER, "3, 1", "4, 5"})
    void everyColumnAgreesWithAPlainModelAndComesToRest(int seed, int firstChecksum) {
        Random random = new Random(seed);
        try (Simulation sim = start();
                Simulation copy = start()) {
            List<Entity> entities = spawnAll(sim);
            for (int tick = 1; tick <= EDITED_TICKS + LONGEST + 1; tick++) {
                for (int edit = 0; tick <= EDITED_TICKS && edit < 200; edit++) {
                    int index = random.nextInt(ENTITIES);
                    edit(sim, entities.get(index), index, random);
                }
                sim.tick();

                for (int index = 0; index < ENTITIES; index++) {
                    fade(index);
                    assertThat(sim.entities().get(entities.get(index), Glow.class))
                            .isEqualTo(glows[index]);
                    assertThat(sim.entities().get(entities.get(index), Noise.class))
                            .isEqualTo(noises[index]);
                    assertThat(sim.entities()
                                    .find(entities.get(index), Burn.class)
                                    .orElse(null))
                            .isEqualTo(burns[index]);
                }
                if (tick >= firstChecksum) {
                    copy.restore(sim.snapshot());
                    assertThat(sim.checksum()).isEqualTo(copy.checksum());
                }
            }
            assertThat(sim.report().visited("FadeGame.fade")).isEqualTo(0);
        }
    }

    private static Simulation start() {
        return Simulation.builder(FadeGameRegistry.get()).build();
    }

    private List<Entity> spawnAll(Simulation sim) {
        Arrays.fill(glows, new Glow(0, 0, 0));
        Arrays.fill(noises, new Noise(0, 0, 0, (short) 0, 0, 0));
        return sim.edit().spawnMany(ENTITIES, glows[0], noises[0]);
    }

    /** Starts one field. Only some pages ever get the toggled component. */
    private void edit(Simulation sim, Entity entity, int index, Random random) {
        int[] ticks = new int[11];
        ticks[random.nextInt(ticks.length)] = 1 + random.nextInt(LONGEST);
        float[] floats = {ticks[0], ticks[1], ticks[2], ticks[3]};
        if (random.nextInt(4) == 0) floats[random.nextInt(floats.length)] = Float.NaN;
        glows[index] = new Glow(floats[0], floats[1], floats[2]);
        noises[index] = new Noise(ticks[4], ticks[5], ticks[6], (short) ticks[7], floats[3], ticks[8]);
        sim.edit().set(entity, glows[index]);
        sim.edit().set(entity, noises[index]);
        if (index / 1024 % 2 == 1 && ticks[9] + ticks[10] > 0) {
            burns[index] = new Burn(ticks[9], ticks[10]);
            sim.edit().set(entity, burns[index]);
        }
    }

    private void fade(int index) {
        Glow glow = glows[index];
        glows[index] = new Glow(less(glow.red()), less(glow.green()), less(glow.blue()));
        Burn burn = burns[index];
        if (burn != null) burns[index] = new Burn(fewer(burn.heat()), fewer(burn.smoke()));
        Noise noise = noises[index];
        noises[index] = new Noise(
                fewer(noise.low()),
                fewer(noise.high()),
                fewer(noise.echo()),
                (short) fewer(noise.hiss()),
                less(noise.hum()),
                fewer(noise.click()));
    }

    private static int fewer(long value) {
        return (int) Math.max(0, value - 1);
    }
}
