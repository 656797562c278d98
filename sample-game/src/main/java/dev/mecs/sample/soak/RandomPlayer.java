package dev.mecs.sample.soak;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import java.util.Optional;
import java.util.SplittableRandom;

/** Generates random input for one player of a soak test. It changes the buttons about three times a second. */
final class RandomPlayer {
    private static final int MEAN_HOLD_TICKS = 20;

    private final SoakGame game;
    private final SplittableRandom random;
    private final int player;
    private long nextChange;

    RandomPlayer(SoakGame game, long seed, int player) {
        this.game = game;
        this.player = player;
        random = new SplittableRandom(seed);
    }

    /** What it sends after that tick, if anything. */
    Optional<Object> play(Entities entities, long tick) {
        if (tick < nextChange) return Optional.empty();
        nextChange = tick + random.nextInt(1, 2 * MEAN_HOLD_TICKS);
        for (Entity hero : entities.with(game.hero())) {
            if (entities.get(hero, Owner.class).player() == player) {
                return Optional.of(game.randomInput().apply(entities, hero, random));
            }
        }
        return Optional.empty();
    }
}
