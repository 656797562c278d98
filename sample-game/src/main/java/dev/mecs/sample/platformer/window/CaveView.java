package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.Confirmed;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.WithAny;
import dev.mecs.runtime.Frame;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.client.CameraReader;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Feedback;
import dev.mecs.sample.gdx.NetworkPanel;
import dev.mecs.sample.gdx.Particles;
import dev.mecs.sample.gdx.ShakeReader;
import dev.mecs.sample.platformer.play.FollowCamera;
import dev.mecs.sample.platformer.play.PlayerInput;
import dev.mecs.sample.platformer.play.StatusUpdater;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Platform;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PositionReader;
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
            Feedback.class,
            Background.class,
            SceneryRenderer.class,
            EntityRenderer.class,
            Particles.class,
            Hud.class,
            NetworkPanel.class
        })
final class CaveView {
    private CaveView() {}

    @ViewSystem(order = 9)
    static void aim(
            CameraReader camera, ShakeReader shake, @Resource TileMap map, @Resource Canvas canvas, Frame frame) {
        Feedback.lookThrough(camera, shake, map.width(), map.height(), canvas.pixelZoom(), canvas, frame);
    }

    /** Only the player's own hero has {@link Controls} here. */
    @ViewSystem(order = 49)
    @WithAny({Controls.class, Platform.class})
    static void drawGhost(@Confirmed PositionReader at, @Resource Playback playback, @Resource Canvas canvas) {
        NetworkPanel.drawGhost(at.x(), at.y(), playback, canvas);
    }
}
