package dev.mecs.behaviour.toggled;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.toggled.Battle.Armour;
import dev.mecs.behaviour.toggled.Battle.Burning;
import dev.mecs.behaviour.toggled.Battle.Curse;
import dev.mecs.behaviour.toggled.Battle.Health;
import dev.mecs.behaviour.toggled.Battle.Living;
import dev.mecs.behaviour.toggled.Battle.Stunned;
import dev.mecs.behaviour.toggled.Battle.Summoned;
import dev.mecs.behaviour.toggled.Battle.Taunted;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ToggledTest {
    @RegisterExtension
    final Simulations sims = new Simulations(BattleRegistry.get());

    private Simulation only(String... methods) {
        return sims.start(builder -> Battle.running(builder, methods));
    }

    private List<Object> tick(Simulation sim) {
        sim.tick();
        return sims.logged();
    }

    @Test
    void addingAndRemovingMovesNoRowAndMakesNoTable() {
        Simulation sim = only("Battle.cool");
        List<Entity> all = sim.edit().spawnMany(600, new Health(1));
        sim.edit().set(all.get(3), new Stunned());
        sim.edit().set(all.get(520), new Burning(1));
        sim.edit().set(all.get(0), new Burning(2));
        sim.edit().remove(all.get(0), Burning.class);
        Entity late = sim.edit().spawn(new Stunned(), new Health(1));

        List<Entity> visited = new ArrayList<>();
        sim.entities().query(Living.class).forEach(one -> visited.add(one.entity()));
        assertThat(visited.subList(0, 600)).isEqualTo(all);
        assertThat(SnapshotEditor.of(sim.snapshot()).tables()).hasSize(1);
        assertThat(sim.entities().with(Stunned.class)).containsExactly(all.get(3), late);
        assertThat(sim.entities().with(Burning.class)).containsExactly(all.get(520));
    }

    @Test
    void itGoesWithItsEntityAndNotWithTheRow() {
        Simulation sim = only("Battle.cool");
        List<Entity> all = sim.edit().spawnMany(3, new Health(1));
        sim.edit().set(all.get(0), new Stunned());
        sim.edit().set(all.get(2), new Burning(7));
        sim.edit().destroy(all.get(0));
        sim.edit().set(all.get(2), new Armour());
        sim.edit().spawnMany(2, new Health(1));

        assertThat(sim.entities().with(Stunned.class)).isEmpty();
        assertThat(sim.entities().with(Burning.class)).containsExactly(all.get(2));
        assertThat(sim.entities().get(all.get(2), Burning.class)).isEqualTo(new Burning(7));
    }

    @Test
    void filtersTellTheRowsOfOneTableApart() {
        Simulation with = only("Battle.with");
        Simulation without = only("Battle.without");
        Simulation withAny = only("Battle.withAny");
        List<Entity> all = List.of();
        for (Simulation sim : List.of(with, without, withAny)) {
            all = sim.edit().spawnMany(4, new Health(1));
            sim.edit().set(all.get(1), new Stunned());
            sim.edit().set(all.get(2), new Burning(1));
            sim.edit().set(all.get(3), new Armour());
        }
        assertThat(tick(with)).containsExactly(all.get(1));
        assertThat(tick(without)).containsExactly(all.get(0), all.get(2), all.get(3));
        assertThat(tick(withAny)).containsExactly(all.get(1), all.get(2), all.get(3));
    }

    @Test
    void maybeIsNullInARowOrAPageThatLacksIt() {
        Simulation sim = only("Battle.maybe");
        sim.edit().spawn(new Health(1));
        sim.edit().spawn(new Health(1), new Burning(5));
        sim.edit().spawn(new Health(1), new Armour());
        assertThat(tick(sim)).containsExactly(-1, 5, -1).inOrder();

        List<Boolean> burning = new ArrayList<>();
        sim.entities().query(Living.class).forEach(one -> burning.add(one.burning() != null));
        assertThat(burning).containsExactly(false, true, false).inOrder();
    }

    @Test
    void aChildSeesItsParentGainAndLoseIt() {
        Simulation sim = only("Battle.fromParent");
        Entity parent = sim.edit().spawn();
        sim.edit().spawn(new ChildOf(parent));
        assertThat(tick(sim)).containsExactly(-1);
        sim.edit().set(parent, new Burning(4));
        assertThat(tick(sim)).containsExactly(4);
        sim.edit().remove(parent, Burning.class);
        assertThat(tick(sim)).containsExactly(-1);
    }

    @Test
    void previousNeverShowsTheValueOfAnEarlierTime() {
        Simulation sim = only("Battle.cool", "Battle.previous");
        Entity entity = sim.edit().spawn(new Burning(9));
        assertThat(tick(sim)).containsExactly("9 to 8");
        sim.edit().remove(entity, Burning.class);
        assertThat(tick(sim)).isEmpty();
        sim.edit().set(entity, new Burning(3));
        assertThat(tick(sim)).containsExactly("3 to 2");
    }

    @Test
    void togglingWakesJustThatRow() {
        Simulation sim = only("Battle.burn");
        List<Entity> all = sim.edit().spawnMany(100, new Health(10), new Burning(0));
        sim.edit().remove(all.get(50), Burning.class);
        sim.advance(3);
        assertThat(sim.report().visited("Battle.burn")).isEqualTo(0);
        sim.edit().set(all.get(50), new Burning(3));
        sim.tick();
        assertThat(sim.report().visited("Battle.burn")).isEqualTo(1);
        assertThat(sim.entities().get(all.get(50), Health.class)).isEqualTo(new Health(7));
    }

    @Test
    void itsRelationsAreFollowedOnlyWhileItIsThere() {
        Simulation sim = only("Battle.cool");
        Entity boss = sim.edit().spawn();
        Entity taunted = sim.edit().spawn(new Taunted(boss));
        Entity summoned = sim.edit().spawn(new Summoned(boss));
        Entity freed = sim.edit().spawn(new Summoned(boss));
        sim.edit().remove(freed, Summoned.class);
        sim.restore(sim.snapshot());
        assertThat(sim.entities().referrers(boss, Summoned.class)).containsExactly(summoned);

        sim.edit().destroy(boss);
        assertThat(sim.entities().with()).containsExactly(taunted, freed);
        assertThat(sim.entities().with(Taunted.class)).isEmpty();
    }

    @Test
    void observersHearNetDifferencesAcrossARestore() {
        Simulation sim = only("Battle.lit", "Battle.fanned", "Battle.quenched");
        List<Entity> all = sim.edit().spawnMany(4, new Burning(1));
        assertThat(tick(sim)).containsExactly("lit 1", "lit 1", "lit 1", "lit 1");
        all.subList(0, 3).forEach(entity -> sim.edit().remove(entity, Burning.class));
        sim.edit().set(all.get(0), new Burning(1));
        sim.edit().set(all.get(1), new Burning(2));
        sim.edit().destroy(all.get(3));
        sim.edit().spawn(new Burning(3));
        Snapshot unheard = sim.snapshot();

        assertThat(tick(sim)).containsExactly("lit 3", "fanned 2", "quenched 1", "quenched 1");
        sim.restore(unheard);
        assertThat(tick(sim)).containsExactly("lit 3", "fanned 2", "quenched 1", "quenched 1");

        SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
        TypeSchema burning = editor.schema().type("Burning");
        editor.remove(all.get(1), burning);
        editor.set(all.get(2), new Value(burning, Map.of("heat", 4)));
        sim.restore(editor.toSnapshot());
        assertThat(tick(sim)).containsExactly("lit 4", "quenched 2");
    }

    @Test
    void theMemoryLimitRefusesASetASpawnAndARestoreWhole() {
        Simulation sim =
                sims.start(builder -> Battle.running(builder, "Battle.cool").memoryLimit(100_000));
        Entity first = sim.edit().spawnMany(512, new Health(1)).get(0);
        assertRefused(sim, IllegalStateException.class, () -> sim.edit().set(first, new Curse("x")), "limit");
        assertRefused(sim, IllegalStateException.class, () -> sim.edit().spawnMany(512, new Curse("x")), "limit");

        Simulation large = only("Battle.cool");
        large.restore(sim.snapshot());
        large.edit().set(first, new Curse("x"));
        assertRefused(sim, IllegalStateException.class, () -> sim.restore(large.snapshot()), "limit");
    }

    @Test
    void soItDoesASpawnOfOneIntoAPageThatHasNoRoomForIt() {
        Simulation sim =
                sims.start(builder -> Battle.running(builder, "Battle.cool").memoryLimit(100_000));
        sim.edit().spawnMany(500, new Health(1));
        assertRefused(sim, IllegalStateException.class, () -> sim.edit().spawn(new Health(1), new Curse("x")), "limit");
    }

    @Test
    void aMirrorReadsAndEditsIt() {
        Simulation sim = only("Battle.cool");
        List<Entity> all = sim.edit().spawnMany(3, new Health(1));
        Probe probe = Probe.of(sim);
        TypeSchema burning = probe.schema().type("Burning");
        Value hot = new Value(burning, Map.of("heat", 2));
        probe.set(all.get(1), hot);

        assertThat(probe.schema().toggled()).contains(burning.name());
        assertThat(probe.with(burning)).containsExactly(all.get(1));
        assertThat(probe.find(all.get(1), burning)).hasValue(hot);
        assertThat(probe.components(all.get(0))).hasSize(1);
        assertThat(probe.entities(List.of(), List.of(burning), 0, 9))
                .isEqualTo(new Probe.Slice(2, List.of(all.get(0), all.get(2))));
    }
}
