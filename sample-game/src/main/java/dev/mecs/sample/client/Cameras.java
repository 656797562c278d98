package dev.mecs.sample.client;

import dev.mecs.runtime.Frame;

/** Moves a {@link Camera} smoothly, and keeps it inside a map. */
public final class Cameras {
    private Cameras() {}

    /** Moves the camera toward a point. Exponential smoothing makes its speed independent of the frame rate. */
    public static void moveToward(CameraWriter camera, float x, float y, float rate, Frame frame) {
        if (!Float.isFinite(x + y)) return; // The inspector can put any number into a position.
        float share = 1 - (float) Math.exp(-rate * frame.seconds());
        camera.set(new Camera(camera.x() + (x - camera.x()) * share, camera.y() + (y - camera.y()) * share));
    }

    /** Clamps one coordinate of the camera, so that a client which shows that many tiles shows none outside the map. */
    public static float clampToMap(float wanted, float seen, int mapSize) {
        return seen >= mapSize ? mapSize / 2f : Math.max(seen / 2, Math.min(mapSize - seen / 2, wanted));
    }
}
