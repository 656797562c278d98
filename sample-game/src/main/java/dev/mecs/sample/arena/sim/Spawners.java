package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.When;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Spawner;
import dev.mecs.sample.arena.sim.Components.Waiting;
import dev.mecs.sample.arena.sim.Queries.Prey;

/** Brings a wave's enemies in, around the heroes. */
final class Spawners {
    private static final float NEAREST = 14;
    private static final float FARTHEST = 30;

    private Spawners() {}

    @OnAdded(Spawner.class)
    static void delay(Entity entity, SpawnerReader spawner, EntityLibrary library) {
        if (spawner.delay() > 0) library.setFor(entity, new Waiting(), spawner.delay());
    }

    /** More heroes meet as many enemies as one does, but tougher ones. */
    @EcsSystem
    @Without(Waiting.class)
    @When(value = Match.class, is = "PLAYING")
    static void spawn(Entity entity, SpawnerWriter spawner, EntityQuery<Prey> heroes, Rng rng, Commands commands) {
        int points = spawner.foe().get(Health.class).max() * (3 * heroes.count() + 1) / 4;
        for (Prey hero : heroes) {
            for (int i = 0; i < spawner.rate() && spawner.left() > 0; i++) {
                Position at = Arena.around(
                        hero.position().x(),
                        hero.position().y(),
                        rng.nextFloat(Arena.TURN),
                        rng.nextFloat(NEAREST, FARTHEST));
                boolean inside = at.x() > 0 && at.x() < Arena.WIDTH && at.y() > 0 && at.y() < Arena.HEIGHT;
                if (!inside || heroes.nearestOrNull(at.x(), at.y(), NEAREST) != null) continue;
                commands.spawn(spawner.foe(), at, new Health(points, points));
                spawner.left(spawner.left() - 1);
            }
        }
        if (spawner.left() <= 0) commands.destroy(entity);
    }
}
