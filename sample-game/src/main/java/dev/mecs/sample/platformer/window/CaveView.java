package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.platformer.play.CameraReader;
import dev.mecs.sample.platformer.play.FollowCamera;
import dev.mecs.sample.platformer.play.PlayerInput;
import dev.mecs.sample.platformer.play.StatusUpdater;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * The view that draws the platformer in a window.
 *
 * <p>A frame goes by the systems' order. Below 10 come input, the camera and what moves in the view alone. Then it is
 * painted from the back: {@link Background} in the tens, {@link SceneryRenderer} in the twenties,
 * {@link EntityRenderer} in the thirties, {@link Particles} at 40 and the {@link Hud} last. {@link Effects} handles the
 * simulation's messages.
 */
@EcsView(
        game = Platformer.class,
        modules = {
            PlayerInput.class,
            StatusUpdater.class,
            FollowCamera.class,
            Effects.class,
            Background.class,
            SceneryRenderer.class,
            EntityRenderer.class,
            Particles.class,
            Hud.class
        })
final class CaveView {
    /** The side of a tile, in the art's pixels. */
    static final int TILE = 16;

    private static final float SHAKE_PIXELS = 6;

    private CaveView() {}

    @ViewSystem(order = 9)
    static void aim(
            CameraReader camera, ShakeReader shake, @Resource TileMap map, @Resource Canvas canvas, Frame frame) {
        int zoom = canvas.pixelZoom();
        float x = FollowCamera.clampToMap(camera.x(), (float) canvas.windowWidth() / zoom / TILE, map.width());
        float y = FollowCamera.clampToMap(camera.y(), (float) canvas.windowHeight() / zoom / TILE, map.height());
        float reach = SHAKE_PIXELS * shake.strength() * shake.strength();
        canvas.lookAt(x * TILE + reach * wave(frame, 71), y * TILE + reach * wave(frame, 53), zoom);
    }

    /** A sine wave over time, between -1 and 1. */
    static float wave(Frame frame, double radiansPerSecond) {
        return (float) Math.sin(frame.totalSeconds() * radiansPerSecond);
    }

    /** Which frame an animation of that rate is at. */
    static int animationFrame(Frame frame, int perSecond) {
        return (int) (frame.totalSeconds() * perSecond);
    }

    /** A pseudo-random number from 0 up, which is always the same for the same coordinates. */
    static int noise(int x, int y) {
        int mixed = x * 0x2c1b3c6d + y * 0x297a2d39;
        mixed = (mixed ^ mixed >>> 15) * 0x45d9f3b;
        return (mixed ^ mixed >>> 16) >>> 1;
    }
}
