package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;

/**
 * Detects heroes and enemies that touch spikes, and heroes that touch enemies. These systems send {@link Damage} and do
 * not write {@link Health}, so any number of them may exist.
 */
final class Hazards {
    static final int SHIELD_TICKS = 60;

    private Hazards() {}

    @Message
    record ShieldEnds(@Recipient Entity hero) {}

    @EcsSystem
    static void impale(
            Entity entity, PositionReader position, HealthReader health, @Resource TileMap map, Commands commands) {
        if (map.tileAt(position.x(), position.y()) == Tile.SPIKES) {
            commands.loopback(new Damage(entity, health.points(), Direction.NONE));
        }
    }

    @EcsSystem
    @With(Hero.class)
    @Without(Shielded.class)
    static void bite(
            Entity hero,
            PositionReader position,
            Size size,
            @Resource SpatialGrid grid,
            EntityQuery<EnemyGrid.EnemyBody> enemies,
            Commands commands) {
        EnemyGrid.EnemyBody enemy = enemies.findOrNull(grid.findOverlapping(position.x(), position.y(), size));
        if (enemy == null) return;
        Direction away = Direction.of(position.x() - enemy.position().x());
        commands.loopback(new Damage(hero, 1, away));
        commands.set(hero, new Shielded());
        // A delayed message is a timer that no system has to count down.
        commands.loopback(new ShieldEnds(hero), SHIELD_TICKS);
    }

    @Interpreter
    static void unshield(ShieldEnds ends, EntityLibrary library) {
        library.remove(ends.hero(), Shielded.class);
    }
}
