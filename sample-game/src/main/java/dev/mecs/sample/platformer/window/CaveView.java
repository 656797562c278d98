package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.platformer.play.CameraReader;
import dev.mecs.sample.platformer.play.Following;
import dev.mecs.sample.platformer.play.Standings;
import dev.mecs.sample.platformer.play.Steering;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * The platformer as a window shows it.
 *
 * <p>A frame goes by the systems' order. Below 10 come input, the camera and what moves in the view alone. Then it is
 * painted from the back: {@link Backdrop} in the tens, {@link Scenery} in the twenties, {@link Actors} in the thirties,
 * {@link Particles} at 40 and the {@link Hud} last. {@link Effects} answers what the simulation sent.
 */
@EcsView(
        game = Platformer.class,
        modules = {
            Steering.class,
            Standings.class,
            Following.class,
            Effects.class,
            Backdrop.class,
            Scenery.class,
            Actors.class,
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
        float x = Following.within(camera.x(), (float) canvas.windowWidth() / zoom / TILE, map.width());
        float y = Following.within(camera.y(), (float) canvas.windowHeight() / zoom / TILE, map.height());
        float reach = SHAKE_PIXELS * shake.strength() * shake.strength();
        canvas.lookAt(x * TILE + reach * wave(frame, 71), y * TILE + reach * wave(frame, 53), zoom);
    }

    /** Swings between -1 and 1. */
    static float wave(Frame frame, double radiansPerSecond) {
        return (float) Math.sin(frame.totalSeconds() * radiansPerSecond);
    }

    /** Which frame an animation of that rate is at. */
    static int beat(Frame frame, int perSecond) {
        return (int) (frame.totalSeconds() * perSecond);
    }

    /** A number from 0 up that looks random, but is always the same for a place. */
    static int noise(int x, int y) {
        int mixed = x * 0x2c1b3c6d + y * 0x297a2d39;
        mixed = (mixed ^ mixed >>> 15) * 0x45d9f3b;
        return (mixed ^ mixed >>> 16) >>> 1;
    }
}
