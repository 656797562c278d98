package dev.mecs.sample.bounce.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.MathUtils;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.bounce.sim.ArenaReader;
import dev.mecs.sample.bounce.sim.Bounce;
import dev.mecs.sample.bounce.sim.PositionReader;
import dev.mecs.sample.bounce.sim.RotationReader;
import dev.mecs.sample.bounce.sim.ScaleReader;
import dev.mecs.sample.bounce.sim.Sprite;
import dev.mecs.sample.bounce.sim.SpriteReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;

/**
 * The view that draws the bouncing sprites. Its systems run in every frame, by their order, after those of
 * {@link CameraControls}.
 */
@EcsView(game = Bounce.class, modules = CameraControls.class)
final class BounceView {
    private static final int FLOOR = 0x1b1733;
    private static final int WALL = 0x6e6a94;
    private static final int HINT = 0xa9b4cc;
    private static final float WALL_WIDTH = 6;
    private static final float TURN_RATE = 8;

    /** Images from this one on are round, and spin as they fly. */
    private static final int FIRST_SPINNER = 2;

    private static final float SPIN_RATE = 3.5f;

    private BounceView() {}

    @OnAdded(Sprite.class)
    static void addHeading(Entity entity, RotationReader rotation, EntityLibrary library) {
        library.set(entity, new Heading(rotation.radians()));
    }

    @ViewSystem(order = 10)
    static void turnHeading(
            HeadingWriter heading,
            RotationReader rotation,
            SpriteReader sprite,
            @Resource Playback playback,
            Frame frame) {
        if (!playback.isRunning()) return;
        if (sprite.image() >= FIRST_SPINNER) {
            heading.radians((heading.radians() + Math.copySign(SPIN_RATE, rotation.radians()) * frame.seconds())
                    % MathUtils.PI2);
        } else {
            heading.radians(MathUtils.lerpAngle(
                    heading.radians(), rotation.radians(), Math.min(1, TURN_RATE * frame.seconds())));
        }
    }

    @ViewSystem(order = 20)
    static void drawArena(ArenaReader arena, @Resource Canvas canvas) {
        canvas.fill(-WALL_WIDTH, -WALL_WIDTH, arena.width() + 2 * WALL_WIDTH, arena.height() + 2 * WALL_WIDTH, WALL, 1);
        canvas.fill(0, 0, arena.width(), arena.height(), FLOOR, 1);
    }

    @ViewSystem(order = 30)
    static void drawSprite(
            @Interpolated PositionReader position,
            HeadingReader heading,
            ScaleReader scale,
            SpriteReader sprite,
            @Resource Canvas canvas) {
        if (!canvas.shows(position.x(), position.y(), 2 * Bounce.IMAGE_RADIUS * scale.factor())) return;
        canvas.drawRotated(
                canvas.sprite("shapes", sprite.image()), position.x(), position.y(), scale.factor(), heading.radians());
    }

    @ViewSystem(order = 40)
    static void drawCaption(
            EntityQuery<CameraControls.Target> sprites,
            @Resource Playback playback,
            @Resource Canvas canvas,
            Frame frame) {
        CameraControls.Target focus = sprites.findOrNull(playback.focus());
        if (focus != null) {
            canvas.glow(focus.position().x(), focus.position().y(), 6 * Bounce.IMAGE_RADIUS, Canvas.WHITE, 0.7f);
        }
        canvas.overlay();
        canvas.fill(0, 0, canvas.width(), 11, Canvas.INK, 0.85f);
        canvas.text(
                sprites.count() + " sprites   tick " + frame.tickNumber() + "   " + Gdx.graphics.getFramesPerSecond()
                        + " fps",
                4,
                3,
                1,
                Canvas.WHITE);
        canvas.fill(0, canvas.height() - 11, canvas.width(), 11, Canvas.INK, 0.85f);
        String hint = switch (playback.state()) {
            case RUNNING -> "drag or arrows: pan   wheel or +/-: zoom   0: all   P: pause";
            case PAUSED -> "paused   P: go on   N: one tick   Q: quit";
            case REPLAYED -> "end of the replay   Q: quit";
        };
        canvas.centredText(hint, canvas.height() - 8, 1, HINT);
    }
}
