package dev.mecs.sample.soak;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Foe;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Controls;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Spoils a right view in each way that the soak has to notice. */
class ComparisonTest {
    private Simulation sim;
    private View view;
    private SoakGame game;
    private WorldState server;
    private WorldState seen;
    private Entity near;
    private Entity middle;
    private Entity edge;
    private Entity far;

    @AfterEach
    void close() {
        view.close();
        sim.close();
    }

    private void start(SoakGame rules, Simulation.Builder builder) {
        game = rules;
        sim = builder.build();
        view = View.builder(ViewMirror.plainView(sim.game())).join(sim);
        capture();
    }

    private void capture() {
        sim.advance(2);
        view.update(0);
        server = WorldState.of(sim.game(), Mirror.of(sim), sim.tickNumber());
        seen = WorldState.of(sim.game(), ViewMirror.of(view), sim.tickNumber());
    }

    private void startArena() {
        start(SoakGame.ARENA, ArenaGame.builder());
        sim.entities().with(Pickup.class).forEach(sim.edit()::destroy);
        near = spawn(Foe.GRUB, 1.01f);
        middle = spawn(Foe.GRUB, 10);
        edge = spawn(Foe.GRUB, 25);
        far = spawn(Foe.GRUB, 30);
        spawn(Foe.WARDEN, 60);
        capture();
        assertThat(compare(seen, false)).isEqualTo(new Comparison(Optional.empty(), 1));
    }

    private Entity spawn(Foe foe, float distance) {
        Position hero = sim.entities().get(sim.entities().with(Hero.class).get(0), Position.class);
        return sim.edit().spawn(foe, new Position(hero.x() + distance, hero.y()));
    }

    private Comparison compare(WorldState state, boolean budgeted) {
        return Comparison.of(game, server, state, 1, budgeted);
    }

    private String difference(WorldState state, boolean budgeted) {
        return compare(state, budgeted).difference().orElse("none");
    }

    private WorldState without(Entity... entities) {
        WorldState state = new WorldState(seen.tick(), new LinkedHashMap<>(seen.entities()));
        for (Entity entity : entities) state.entities().remove(entity);
        return state;
    }

    /** The view's state, in which an entity is like the near one but for its position. */
    private WorldState placing(Entity entity) {
        Map<String, Map<String, ?>> components = new HashMap<>(seen.componentsOf(near));
        String type = Position.class.getCanonicalName();
        components.put(type, server.componentsOf(entity).get(type));
        WorldState state = without();
        state.entities().put(entity, components);
        return state;
    }

    @Test
    void itTellsWhatIsHiddenMissingOrLeftOver() {
        start(SoakGame.PLATFORMER, PlatformerSetup.builder(Levels.cave()));
        Entity any = view.entities().with(Controls.class).get(0);
        WorldState extra = without();
        extra.entities().put(sim.edit().spawn(), Map.of());

        assertThat(difference(seen, true)).isEqualTo("none");
        assertThat(Comparison.of(game, server, seen, 2, true).difference().orElseThrow())
                .containsMatch("Controls of .* and should be absent");
        assertThat(difference(server, true)).containsMatch("Loot of .* and should be absent");
        assertThat(difference(without(any), true)).isEqualTo("it lacks " + any);
        assertThat(difference(extra, true)).endsWith("which is not alive");
    }

    @Test
    void aValueMustBeRounded() {
        startArena();

        assertThat(difference(placing(near), true)).containsMatch("Position of .* is .x=73.01, .* should be .x=73.0,");
    }

    @Test
    void allThatIsInSightMustBeThereAndNothingElse() {
        startArena();
        Entity bossEye = sim.entities().with(ChildOf.class).get(0);

        assertThat(difference(without(edge), false)).startsWith("it lacks " + edge);
        assertThat(difference(without(bossEye), true)).isEqualTo("it lacks " + bossEye);
        assertThat(difference(placing(far), true)).startsWith("it has " + far + " at a distance of 30");
    }

    @Test
    void aBudgetMayTakeOnlyTheFarthest() {
        startArena();

        assertThat(difference(without(edge, middle), true)).isEqualTo("none");
        assertThat(compare(without(edge, middle), true).sight()).isWithin(0.01).of(0.38);
        assertThat(difference(without(middle), true)).startsWith("it has " + edge);
        assertThat(difference(without(edge, middle, near), true)).startsWith("it lacks " + near);
    }
}
