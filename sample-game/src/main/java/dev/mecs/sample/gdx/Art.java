package dev.mecs.sample.gdx;

import dev.mecs.runtime.Frame;

/** The scale of the samples' pixel art, and the small functions that animate and vary it. */
public final class Art {
    /** The side of a tile, in the art's pixels. */
    public static final int TILE = 16;

    private Art() {}

    /** A sine wave over time, between -1 and 1. */
    public static float wave(Frame frame, double radiansPerSecond) {
        return (float) Math.sin(frame.totalSeconds() * radiansPerSecond);
    }

    /** Which frame an animation of that rate is at. */
    public static int animationFrame(Frame frame, int perSecond) {
        return (int) (frame.totalSeconds() * perSecond);
    }

    /** A pseudo-random number from 0 up, which is always the same for the same coordinates. */
    public static int noise(int x, int y) {
        int mixed = x * 0x2c1b3c6d + y * 0x297a2d39;
        mixed = (mixed ^ mixed >>> 15) * 0x45d9f3b;
        return (mixed ^ mixed >>> 16) >>> 1;
    }
}
