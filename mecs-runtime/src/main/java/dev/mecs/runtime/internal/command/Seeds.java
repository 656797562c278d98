package dev.mecs.runtime.internal.command;

/**
 * What a game's random numbers follow from. Neither seed is made from the other, so a player who is told one has
 * nothing to check a guess of the other against.
 *
 * @param plain the seed of every {@code Rng} that is not {@code @Predictable}
 * @param predictable the seed of those that are, which predicting clients are told
 */
public record Seeds(long plain, long predictable) {
    public static final Seeds ZERO = new Seeds(0, 0);

    public Seeds withPlain(long seed) {
        return new Seeds(seed, predictable);
    }

    public Seeds withPredictable(long seed) {
        return new Seeds(plain, seed);
    }
}
