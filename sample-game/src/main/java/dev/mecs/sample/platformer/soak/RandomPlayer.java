package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Steer;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Generates random input for one player of a soak test, mostly running to the right. It changes the buttons about three
 * times a second.
 */
final class RandomPlayer {
    private static final int MEAN_HOLD_TICKS = 20;

    private final SplittableRandom random;
    private final int player;
    private long nextChange;

    RandomPlayer(long seed, int player) {
        this.player = player;
        random = new SplittableRandom(seed);
    }

    /** What it sends after that tick, if anything. */
    Optional<Steer> play(Entities entities, long tick) {
        if (tick < nextChange) return Optional.empty();
        nextChange = tick + random.nextInt(1, 2 * MEAN_HOLD_TICKS);
        Direction run = random.nextInt(3) == 0 ? Direction.LEFT : Direction.RIGHT;
        for (Entity hero : entities.with(Controls.class)) {
            if (entities.get(hero, Owner.class).player() == player) {
                return Optional.of(new Steer(hero, run, random.nextBoolean(), random.nextBoolean()));
            }
        }
        return Optional.empty();
    }
}
