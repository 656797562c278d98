package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;

/**
 * Lets heroes escape through an exit, and ends the round. It is won when every player who is still in the game has
 * escaped.
 */
final class Goal {
    private Goal() {}

    @Query
    @With(Escaped.class)
    interface Winner {
        Entity player();
    }

    @EcsSystem
    static void escape(
            Entity entity, HeroReader hero, PositionReader position, @Resource TileMap map, Commands commands) {
        if (map.tileAt(position.x(), position.y()) != Tile.EXIT) return;
        commands.set(hero.player(), new Escaped());
        commands.destroy(entity);
    }

    /** With no per-entity parameter this is a once-per-tick system, which may write a singleton. */
    @EcsSystem
    static void judge(
            ProgressWriter progress,
            EntityQuery<Players.Seat> seats,
            EntityQuery<Winner> winners,
            Tick tick,
            Commands commands) {
        if (progress.finished() || winners.count() == 0 || winners.count() < seats.count()) return;
        progress.set(new Progress(true, progress.startTick(), tick.number()));
        commands.send(new Events.LevelFinished());
    }
}
