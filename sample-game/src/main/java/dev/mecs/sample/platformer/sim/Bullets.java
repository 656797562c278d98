package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

/** Spawns bullets, and destroys each when it hits an enemy or rock, or reaches the end of its range. */
final class Bullets {
    private static final Size SIZE = new Size(0.1f, 0.1f);
    private static final float SPEED = 20;
    private static final float RANGE = 12;

    private Bullets() {}

    static void spawn(Commands commands, Position muzzle, Direction way, float drift) {
        commands.spawn(new Bullet(RANGE), muzzle, new Velocity(way.sign() * SPEED, drift), SIZE);
    }

    @EcsSystem
    static void strike(
            Entity entity,
            BulletWriter bullet,
            PositionReader position,
            VelocityReader velocity,
            @Resource SpatialGrid enemies,
            @Resource TileMap map,
            Tick tick,
            Commands commands) {
        bullet.range(bullet.range() - SPEED * tick.seconds());
        Entity enemy = enemies.findOverlapping(position.x(), position.y(), SIZE);
        if (!enemy.isNone()) commands.loopback(new Damage(enemy, 1, Direction.of(velocity.x())));
        boolean struck = !enemy.isNone() || map.tileAt(position.x(), position.y()) == Tile.ROCK;
        if (struck) commands.send(new Events.BulletStruck(position.x(), position.y()));
        if (struck || bullet.range() <= 0) commands.destroy(entity);
    }
}
