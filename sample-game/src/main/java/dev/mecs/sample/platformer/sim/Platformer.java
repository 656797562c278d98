package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsGame;

/**
 * A cave game: run, jump and shoot until every player is through the exit.
 *
 * <p>The host gives a {@link TileMap} as a resource. Each player joins through a view, and sends {@link Steer} to its
 * {@link Hero}.
 *
 * <p>A tick's data flows one way, and MECS derives the order from it: {@link Enemies} decide, {@link Forces} turns
 * decisions into velocities, and {@link Movement} turns those into positions. The other systems look at where things
 * ended up. They do not write what they affect, but queue a message such as {@link Damage}, whose interpreter does.
 */
@EcsGame(
        ticksPerSecond = Platformer.TICKS_PER_SECOND,
        modules = {
            Cave.class,
            Players.class,
            Heroes.class,
            Enemies.class,
            Forces.class,
            Movement.class,
            EnemyGrid.class,
            Weapons.class,
            Bullets.class,
            Hazards.class,
            Wounds.class,
            Deaths.class,
            Pickups.class,
            Goal.class,
            Rounds.class
        })
public final class Platformer {
    public static final int TICKS_PER_SECOND = 60;
    public static final int MAX_PLAYERS = 4;

    private Platformer() {}
}
