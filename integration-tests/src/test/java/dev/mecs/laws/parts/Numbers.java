package dev.mecs.laws.parts;

/** The arithmetic of random games. */
public final class Numbers {
    /** A field holds 0 up to but not including this. */
    public static final int RANGE = 5;

    private Numbers() {}

    /** Folds a value into a hash that is never negative and depends on the order. */
    public static int mix(int hash, int value) {
        int mixed = (hash * 31 + value + 1) * 0x9E3779B9;
        return (mixed ^ mixed >>> 15) >>> 1;
    }

    /** One step nearer to the goal, so that a method must see its own write to get there. */
    public static int toward(int value, int goal) {
        return value + Integer.signum(goal - value);
    }
}
