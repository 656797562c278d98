package dev.mecs.sample.platformer.sim;

/** A direction along the x axis. */
public enum Direction {
    NONE(0),
    LEFT(-1),
    RIGHT(1);

    private final int sign;

    Direction(int sign) {
        this.sign = sign;
    }

    /** The way that an offset along x points. */
    public static Direction of(float offset) {
        if (offset == 0) return NONE;
        return offset < 0 ? LEFT : RIGHT;
    }

    public int sign() {
        return sign;
    }

    public Direction opposite() {
        return of(-sign);
    }
}
