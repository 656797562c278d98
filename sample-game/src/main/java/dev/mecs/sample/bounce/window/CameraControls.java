package dev.mecs.sample.bounce.window;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.MathUtils;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.bounce.sim.ArenaReader;
import dev.mecs.sample.bounce.sim.PositionReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Keyboard;
import dev.mecs.sample.gdx.Mouse;

/**
 * The view systems that pan and zoom the {@link Camera}, by mouse and keys or to follow the entity that is selected in
 * the inspector.
 */
final class CameraControls {
    private static final float PIXELS_PER_SECOND = 700;
    private static final float DOUBLINGS_PER_SECOND = 2;
    private static final float DOUBLINGS_PER_NOTCH = 0.25f;
    private static final float INITIAL_ZOOM = 1;
    private static final float MIN_ZOOM = -1;
    private static final float MAX_ZOOM = 5;
    private static final float MARGIN = 0.96f;

    private CameraControls() {}

    @Query
    interface Target {
        @Interpolated
        PositionReader position();
    }

    @Startup
    static void initialize(CameraWriter camera) {
        camera.zoom(INITIAL_ZOOM);
    }

    /** Keeps the point under the mouse where it is, if the wheel turned. */
    @ViewSystem(order = 1)
    static void applyZoom(
            CameraWriter camera, ArenaReader arena, @Resource Mouse mouse, @Resource Canvas canvas, Frame frame) {
        float before = scale(camera, arena, canvas);
        float notches = mouse.takeNotches();
        int keys = Keyboard.axis(
                Keyboard.held(Keys.MINUS, Keys.NUMPAD_SUBTRACT),
                Keyboard.held(Keys.EQUALS, Keys.PLUS, Keys.NUMPAD_ADD));
        float zoom = camera.zoom() + notches * DOUBLINGS_PER_NOTCH + keys * DOUBLINGS_PER_SECOND * frame.seconds();
        camera.zoom(MathUtils.clamp(zoom, MIN_ZOOM, MAX_ZOOM));
        if (notches == 0) return;
        float shift = 1 / before - 1 / scale(camera, arena, canvas);
        camera.x(camera.x() + (mouse.x() - canvas.windowWidth() / 2f) * shift);
        camera.y(camera.y() + (mouse.y() - canvas.windowHeight() / 2f) * shift);
    }

    @ViewSystem(order = 2)
    static void pan(
            CameraWriter camera, ArenaReader arena, @Resource Mouse mouse, @Resource Canvas canvas, Frame frame) {
        float step = PIXELS_PER_SECOND * frame.seconds();
        float right = step * Keyboard.axis(Keyboard.held(Keys.LEFT, Keys.A), Keyboard.held(Keys.RIGHT, Keys.D));
        float down = step * Keyboard.axis(Keyboard.held(Keys.UP, Keys.W), Keyboard.held(Keys.DOWN, Keys.S));
        float scale = scale(camera, arena, canvas);
        camera.x(MathUtils.clamp(
                camera.x() + (right - mouse.draggedX()) / scale, -arena.width() / 2, arena.width() / 2));
        camera.y(MathUtils.clamp(
                camera.y() + (down - mouse.draggedY()) / scale, -arena.height() / 2, arena.height() / 2));
        if (Keyboard.pressed(Keys.HOME, Keys.NUM_0)) camera.set(new Camera(0, 0, 0));
    }

    @ViewSystem(order = 3)
    static void aim(
            CameraWriter camera,
            ArenaReader arena,
            EntityQuery<Target> targets,
            @Resource Playback playback,
            @Resource Canvas canvas) {
        Target focus = targets.findOrNull(playback.focus());
        if (focus != null) {
            camera.x(focus.position().x() - arena.width() / 2);
            camera.y(focus.position().y() - arena.height() / 2);
        }
        canvas.lookAt(arena.width() / 2 + camera.x(), arena.height() / 2 + camera.y(), scale(camera, arena, canvas));
    }

    private static float scale(CameraReader camera, ArenaReader arena, Canvas canvas) {
        float fit = Math.min(canvas.windowWidth() / arena.width(), canvas.windowHeight() / arena.height());
        return MARGIN * fit * (float) Math.pow(2, camera.zoom());
    }
}
