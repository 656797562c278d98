package dev.mecs.behaviour.toggled;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.toggled.Battle.Alight;
import dev.mecs.behaviour.toggled.Battle.Armour;
import dev.mecs.behaviour.toggled.Battle.Brawl;
import dev.mecs.behaviour.toggled.Battle.Burning;
import dev.mecs.behaviour.toggled.Battle.Health;
import dev.mecs.behaviour.toggled.Battle.Referee;
import dev.mecs.behaviour.toggled.Battle.Stunned;
import dev.mecs.laws.Dice;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop in a method that edits visits, once each, the entities that matched when it began and still do. */
class EditingIterationTest {
    @RegisterExtension
    final Simulations sims = new Simulations(BattleRegistry.get());

    private final List<Entity> all = new ArrayList<>();
    // Those that matched at the start, in order, and whose turn has not come.
    private final List<Entity> waiting = new ArrayList<>();
    private Dice dice;
    private int visits;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void whateverIsToggledMovedSpawnedOrDestroyedMeanwhile(long seed) {
        dice = new Dice(seed);
        Simulation sim = sims.start(
                builder -> builder.resource(Referee.class, this::visit).only("Battle.brawl"));
        all.addAll(sim.edit().spawnMany(seed % 3 == 0 ? 700 : 30, new Health(1), new Burning(1)));
        for (int round = 0; round < 12; round++) {
            all.forEach(entity -> edit(sim.edit(), entity));
            all.removeIf(entity -> !sim.entities().isAlive(entity));
            waiting.clear();
            sim.entities().query(Alight.class).forEach(one -> waiting.add(one.entity()));
            sim.submit(new Brawl());
            sim.tick();
            assertThat(waiting.stream()
                            .filter(entity -> matches(sim.entities(), entity))
                            .toList())
                    .isEmpty();
        }
        assertThat(visits).isGreaterThan(30);
    }

    private void visit(Entity entity, int heat, EntityLibrary library) {
        while (!waiting.isEmpty() && !matches(library, waiting.get(0))) {
            waiting.remove(0);
        }
        assertThat(waiting).isNotEmpty();
        assertThat(entity).isEqualTo(waiting.remove(0));
        assertThat(heat).isEqualTo(library.get(entity, Burning.class).heat());
        visits++;
        for (int edits = dice.below(4); edits > 0; edits--) {
            if (dice.oneIn(4)) all.add(library.spawn(new Health(1), new Burning(2)));
            edit(library, dice.oneIn(3) ? entity : dice.pick(all));
        }
    }

    private static boolean matches(Entities entities, Entity entity) {
        return entities.has(entity, Burning.class) && !entities.has(entity, Stunned.class);
    }

    private void edit(EntityLibrary library, Entity entity) {
        switch (dice.below(12)) {
            case 0 -> library.destroy(entity);
            case 1 -> library.set(entity, new Stunned());
            case 2, 3, 4 -> library.remove(entity, Stunned.class);
            case 5 -> library.remove(entity, Burning.class);
            case 6 -> library.set(entity, new Armour());
            case 7 -> library.remove(entity, Armour.class);
            default -> library.set(entity, new Burning(dice.below(9)));
        }
    }
}
