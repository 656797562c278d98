package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;

/**
 * The enemies' state machine. An enemy patrols its ledge, rests at each end, chases a hero that it sees, and is stunned
 * by a hit.
 *
 * <p>Its decisions determine this tick's positions, so it reads the {@code @Previous} ones.
 */
final class Enemies {
    static final int HEALTH = 3;

    private static final Size SIZE = new Size(0.4f, 0.4f);
    private static final float PATROL_PACE = 1.5f;
    private static final float CHASE_PACE = 4;
    private static final float SIGHT = 6;
    private static final int STUN_TICKS = 30;

    private Enemies() {}

    @Query
    @With(Hero.class)
    interface Prey {
        @Previous
        PositionReader position();
    }

    static void spawn(EntityLibrary library, Position position, Direction facing) {
        library.spawn(
                new Enemy(Enemy.State.PATROL, facing, 0, 0),
                new Health(HEALTH),
                new Loot(0.25f),
                position,
                new Velocity(0, 0),
                Contact.NONE,
                SIZE);
    }

    @EcsSystem
    static void think(
            EnemyWriter enemy,
            @Previous PositionReader position,
            EntityQuery<Prey> heroes,
            @Resource TileMap map,
            Rng rng) {
        if (enemy.ticksLeft() > 0) enemy.ticksLeft(enemy.ticksLeft() - 1);
        if (enemy.state() == Enemy.State.STUNNED && enemy.ticksLeft() > 0) return;

        Direction towardHero = nearestInSight(position, heroes, map);
        if (towardHero != Direction.NONE) {
            enemy.set(new Enemy(Enemy.State.CHASE, towardHero, canWalk(position, towardHero, map) ? CHASE_PACE : 0, 0));
            return;
        }
        switch (enemy.state()) {
            case PATROL -> {
                if (canWalk(position, enemy.facing(), map)) enemy.pace(PATROL_PACE);
                else enemy.set(new Enemy(Enemy.State.REST, enemy.facing(), 0, rng.nextInt(20, 60)));
            }
            case REST -> {
                if (enemy.ticksLeft() == 0) patrol(enemy, enemy.facing().opposite());
            }
            case CHASE, STUNNED -> patrol(enemy, enemy.facing());
        }
    }

    /** Heroes are knocked back too, but they have no {@link Enemy}, so this does not run for them. */
    @OnAdded(Knockback.class)
    static void stun(EnemyWriter enemy) {
        enemy.set(new Enemy(Enemy.State.STUNNED, enemy.facing(), 0, STUN_TICKS));
    }

    private static void patrol(EnemyWriter enemy, Direction facing) {
        enemy.set(new Enemy(Enemy.State.PATROL, facing, 0, 0));
    }

    private static Direction nearestInSight(PositionReader from, EntityQuery<Prey> heroes, TileMap map) {
        Direction way = Direction.NONE;
        float nearest = SIGHT;
        for (Prey hero : heroes) {
            PositionReader at = hero.position();
            float distance = Math.abs(at.x() - from.x());
            if (distance < nearest && Math.abs(at.y() - from.y()) < 1 && map.isClear(from.x(), at.x(), from.y())) {
                nearest = distance;
                way = Direction.of(at.x() - from.x());
            }
        }
        return way;
    }

    /** Whether the next step is on a floor, and free of rock and spikes. */
    private static boolean canWalk(PositionReader position, Direction way, TileMap map) {
        float aheadX = position.x() + way.sign() * (SIZE.halfWidth() + 0.1f);
        Tile ahead = map.tileAt(aheadX, position.y());
        return ahead != Tile.ROCK && ahead != Tile.SPIKES && map.tileAt(aheadX, position.y() + 1) == Tile.ROCK;
    }
}
