package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * How the game goes for the player that a client shows, gathered for its display.
 *
 * @param ticks the time of this round
 * @param bestTicks the time of the fastest round that this view saw finished, or 0
 */
@Component(singleton = true, scope = Scope.VIEW)
public record Standing(int player, Phase phase, int health, int coins, int deaths, long ticks, long bestTicks) {
    public enum Phase {
        PLAYING,
        /** Through the exit, while others are still inside. */
        WAITING,
        WON
    }
}
