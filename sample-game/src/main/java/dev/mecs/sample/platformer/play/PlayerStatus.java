package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * The status of the player that a client shows, collected in one component for the HUD.
 *
 * @param ticks the time of this round
 * @param bestTicks the time of the fastest round that this view saw finished, or 0
 */
@Component(singleton = true, scope = Scope.VIEW)
public record PlayerStatus(int player, Phase phase, int health, int coins, int deaths, long ticks, long bestTicks) {
    public enum Phase {
        PLAYING,
        /** Through the exit, while others are still inside. */
        WAITING,
        WON
    }
}
