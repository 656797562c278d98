package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.ServerOnly;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.When;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.arena.sim.Components.Dashing;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Velocity;
import dev.mecs.sample.arena.sim.Queries.Prey;
import org.jspecify.annotations.Nullable;

/** The one writer of {@link Position}. A hero's steps read only that hero and the pillars, which never move. */
@EcsSystem
final class Movement {
    static final float PILLAR_RADIUS = 1;

    private static final float WALK_SPEED = 7;
    private static final float DASH_SPEED = 30;
    private static final float SLOWED_SHARE = 0.3f;
    private static final float SEPARATION_SPEED = 7;
    private static final float ORBIT_RADIANS_PER_TICK = 0.02f;

    /** How far the centre of whatever walks stays from the map's edge, and from a pillar's. */
    static final float WALL = 1.4f;

    private static final float MARGIN = 0.4f;

    private Movement() {}

    @Query
    @With(Enemy.class)
    interface Neighbour {
        @Previous
        PositionReader position();
    }

    @Query
    @With(Pillar.class)
    interface Obstacle {
        @Previous
        PositionReader position();
    }

    @Step(1)
    @Without({Dashing.class, Down.class})
    static void walk(PositionWriter at, StrideReader stride, EntityQuery<Obstacle> pillars, Tick tick) {
        slide(at, stride.x(), stride.y(), WALK_SPEED * tick.seconds(), pillars);
    }

    @Step(2)
    static void dash(PositionWriter at, DashingReader dashing, EntityQuery<Obstacle> pillars, Tick tick) {
        slide(at, dashing.x(), dashing.y(), DASH_SPEED * tick.seconds(), pillars);
    }

    /**
     * An enemy heads for the nearest hero and away from its neighbours. It waits for those ahead, or a crowd would
     * crush.
     */
    @Step(3)
    @When(value = Match.class, is = "PLAYING")
    @ServerOnly
    static void chase(
            PositionWriter at,
            EnemyReader enemy,
            @Maybe @Nullable SlowedReader slowed,
            EntityQuery<Prey> heroes,
            EntityQuery<Neighbour> neighbours,
            EntityQuery<Obstacle> pillars,
            Tick tick) {
        Prey prey = heroes.nearestOrNull(at.x(), at.y(), Arena.WIDTH + Arena.HEIGHT);
        if (prey == null) return;
        float wayX = prey.position().x() - at.x();
        float wayY = prey.position().y() - at.y();
        float distance = Arena.length(wayX, wayY);
        float room = enemy.room();
        float pushX = 0;
        float pushY = 0;
        float drive = distance > enemy.distance() ? 1 : 0;
        for (Neighbour other : neighbours.within(at.x(), at.y(), room)) {
            float awayX = at.x() - other.position().x();
            float awayY = at.y() - other.position().y();
            float gap = Arena.length(awayX, awayY);
            if (gap == 0) continue;
            float overlap = 1 - gap / room;
            pushX += awayX / gap * overlap;
            pushY += awayY / gap * overlap;
            if (awayX * wayX + awayY * wayY < 0) drive -= 2 * overlap;
        }
        float pull = drive > 0 ? drive * enemy.speed() * (slowed == null ? 1 : SLOWED_SHARE) / distance : 0;
        slide(
                at,
                wayX * pull + pushX * SEPARATION_SPEED,
                wayY * pull + pushY * SEPARATION_SPEED,
                tick.seconds(),
                pillars);
    }

    @Step(4)
    @ServerOnly
    static void orbit(PositionWriter at, OrbitReader orbit, @FromParent @Nullable PositionReader parent, Tick tick) {
        float radians = orbit.radians() + ORBIT_RADIANS_PER_TICK * tick.number();
        if (parent != null) at.set(Arena.around(parent.x(), parent.y(), radians, orbit.radius()));
    }

    @Step(5)
    static void fly(
            Entity entity,
            PositionWriter at,
            Velocity velocity,
            BulletReader bullet,
            FiredReader from,
            Tick tick,
            Commands commands) {
        at.set(new Position(at.x() + velocity.x() * tick.seconds(), at.y() + velocity.y() * tick.seconds()));
        if (Arena.length(at.x() - from.x(), at.y() - from.y()) > bullet.range()) commands.destroy(entity);
    }

    /** Moves by a multiple of a vector, but along the walls and around the pillars. */
    private static void slide(PositionWriter at, float wayX, float wayY, float times, EntityQuery<Obstacle> pillars) {
        float x = Math.max(WALL, Math.min(Arena.WIDTH - WALL, at.x() + wayX * times));
        float y = Math.max(WALL, Math.min(Arena.HEIGHT - WALL, at.y() + wayY * times));
        Obstacle pillar = pillars.nearestOrNull(x, y, PILLAR_RADIUS + MARGIN);
        if (pillar == null) {
            at.set(new Position(x, y));
        } else {
            PositionReader centre = pillar.position();
            float radians = (float) StrictMath.atan2(y - centre.y(), x - centre.x());
            at.set(Arena.around(centre.x(), centre.y(), radians, PILLAR_RADIUS + MARGIN));
        }
    }
}
