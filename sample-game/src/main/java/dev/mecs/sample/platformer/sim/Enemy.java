package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/**
 * The state of an enemy's behaviour, which {@link Enemies} updates.
 *
 * @param pace how fast it wants to walk the way it is facing
 * @param ticksLeft how long it goes on resting or being stunned
 */
@Component
public record Enemy(State state, Direction facing, float pace, int ticksLeft) {
    public enum State {
        PATROL,
        REST,
        CHASE,
        STUNNED
    }
}
