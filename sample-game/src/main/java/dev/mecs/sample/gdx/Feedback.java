package dev.mecs.sample.gdx;

import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.client.CameraReader;
import dev.mecs.sample.client.Cameras;

/** The view systems that fade each {@link Flash} and the {@link Shake}, and the camera that shakes. */
public final class Feedback {
    private static final float SHAKE_DECAY_PER_SECOND = 2.2f;
    private static final float SHAKE_PIXELS = 6;

    private Feedback() {}

    @ViewSystem(order = 5)
    static void fade(Entity entity, FlashWriter flash, Frame frame, Commands commands) {
        flash.secondsLeft(flash.secondsLeft() - frame.seconds());
        if (flash.secondsLeft() <= 0) commands.remove(entity, Flash.class);
    }

    @ViewSystem(order = 5)
    static void decayShake(ShakeWriter shake, Frame frame) {
        shake.strength(Math.max(0, shake.strength() - SHAKE_DECAY_PER_SECOND * frame.seconds()));
    }

    /** Shakes the picture at least that hard. */
    public static void shake(ShakeWriter shake, float strength) {
        shake.strength(Math.max(shake.strength(), strength));
    }

    /** Points the canvas where the camera looks, plus the shake, but not beyond a map of that many tiles. */
    public static void lookThrough(
            CameraReader camera, ShakeReader shake, int width, int height, int zoom, Canvas canvas, Frame frame) {
        float x = Cameras.clampToMap(camera.x(), (float) canvas.windowWidth() / zoom / Art.TILE, width);
        float y = Cameras.clampToMap(camera.y(), (float) canvas.windowHeight() / zoom / Art.TILE, height);
        float reach = SHAKE_PIXELS * shake.strength() * shake.strength();
        canvas.lookAt(x * Art.TILE + reach * Art.wave(frame, 71), y * Art.TILE + reach * Art.wave(frame, 53), zoom);
    }
}
