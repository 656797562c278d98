package dev.mecs.runtime;

/**
 * Random numbers that are the same in every run, as a parameter of a game method.
 *
 * <p>The sequence is keyed by the seed, the tick, the method's id, and the entity or, outside systems, how often the
 * method has run in this tick. So no draw affects another method's or another entity's.
 */
public interface Rng {
    /** Any {@code long}. */
    long nextLong();

    /** From 0 up to but not including {@code bound}, which must be positive. */
    long nextLong(long bound);

    /** Any {@code int}. */
    int nextInt();

    /** From 0 up to but not including {@code bound}, which must be positive. */
    int nextInt(int bound);

    /** From {@code origin} up to but not including {@code bound}, which must be greater. */
    int nextInt(int origin, int bound);

    /** From 0 up to but not including 1. */
    float nextFloat();

    /** From 0 up to but not including {@code bound}, which must be finite and not negative. For 0 it gives 0. */
    float nextFloat(float bound);

    /**
     * From {@code origin} up to but not including {@code bound}, or {@code origin} if the two are equal. Both must be
     * finite, and the bound no less than the origin.
     */
    float nextFloat(float origin, float bound);

    /** From 0 up to but not including 1. */
    double nextDouble();

    /** True or false, with equal chance. */
    boolean nextBoolean();
}
