package dev.mecs.laws.batches;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.laws.batches.DuelGame.Bell;
import dev.mecs.laws.batches.DuelGame.Hit;
import dev.mecs.laws.batches.DuelGame.Noise;
import dev.mecs.laws.batches.DuelGame.Scars;
import dev.mecs.laws.batches.DuelGame.Shield;
import dev.mecs.laws.batches.DuelGame.Taunt;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.TickReport.Drop;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Like messages that follow each other are delivered in batches, which must act as if each came alone. */
class BatchesTest {
    private static final int FIT = 700;
    private static final int BARE = FIT;
    private static final int SHIELDED = FIT + 1;
    private static final int DEAD = FIT + 2;

    private final List<Entity> entities = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.002, 0.05, 0.5, 1})
    void runsOfMessagesAgreeWithAPlainModel(double unfitShare) {
        Random random = new Random(7);
        long[] scars = new long[FIT];
        long noise = 0;
        try (Simulation sim = start()) {
            for (int tick = 0; tick < 8; tick++) {
                int filtered = 0;
                int unreceived = 0;
                int hits = 0;
                for (int run = 0; run < 12; run++) {
                    int kind = random.nextInt(4);
                    for (int left = 1 + random.nextInt(1 << random.nextInt(11)); left > 0; left--) {
                        int target = random.nextDouble() < unfitShare ? FIT + random.nextInt(3) : random.nextInt(FIT);
                        Entity entity = entities.get(target);
                        int value = random.nextInt(100);
                        if (kind == 0) {
                            sim.submit(new Bell(value));
                            noise = noise * 31 + value;
                        } else if (kind == 1) {
                            sim.submit(new Taunt(entity, value));
                            noise = target == DEAD ? noise : noise * 31 + value + entity.index();
                            unreceived += target == DEAD ? 1 : 0;
                        } else {
                            sim.submit(new Hit(value, entity));
                            if (target < FIT) scars[target] = scars[target] * 31 + value + entity.index();
                            hits += target < FIT ? 1 : 0;
                            filtered += target == SHIELDED ? 1 : 0;
                            unreceived += target == DEAD || target == BARE ? 1 : 0;
                        }
                    }
                }
                sim.tick();

                assertThat(scarsIn(sim)).isEqualTo(scars);
                assertThat(sim.entities().singleton(Noise.class).sum()).isEqualTo(noise);
                assertThat(sim.report().visited("DuelGame.suffer")).isEqualTo(hits);
                assertThat(sim.report().dropped(Drop.FILTERED)).isEqualTo(filtered);
                assertThat(sim.report().dropped(Drop.NO_RECIPIENT)).isEqualTo(unreceived);
            }
        }
    }

    @Test
    void aFailureInABatchNamesItsRecipient() {
        try (Simulation sim = start()) {
            for (int i = 0; i < 400; i++) {
                sim.submit(new Hit(i == 300 ? -1 : 1, entities.get(i)));
            }

            assertThat(assertThrows(TickException.class, sim::tick).entity()).isEqualTo(entities.get(300));
        }
    }

    private Simulation start() {
        Simulation sim = Simulation.builder(DuelGameRegistry.get()).build();
        for (int i = 0; i < FIT; i++) {
            entities.add(sim.edit().spawn(new Scars(0)));
        }
        entities.add(sim.edit().spawn());
        entities.add(sim.edit().spawn(new Scars(0), new Shield()));
        entities.add(sim.edit().spawn(new Scars(0)));
        sim.edit().destroy(entities.get(DEAD));
        return sim;
    }

    private long[] scarsIn(Simulation sim) {
        return entities.stream()
                .limit(FIT)
                .mapToLong(entity -> sim.entities().get(entity, Scars.class).sum())
                .toArray();
    }
}
