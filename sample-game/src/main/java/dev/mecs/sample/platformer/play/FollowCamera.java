package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.client.Camera;
import dev.mecs.sample.client.CameraWriter;
import dev.mecs.sample.client.Cameras;
import dev.mecs.sample.platformer.sim.CheckpointReader;
import dev.mecs.sample.platformer.sim.FacingReader;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.PositionReader;

/**
 * The view systems that move the {@link Camera} smoothly after the entity that is selected in the inspector, or else
 * after the view's hero.
 */
public final class FollowCamera {
    /** A move of more tiles than this in one tick is a teleport, such as an edit, and is not interpolated. */
    public static final float TELEPORT = 2;

    private static final float LOOK_AHEAD = 2.5f;
    private static final float LOOK_UP = 1.5f;
    private static final float RATE = 4;

    private FollowCamera() {}

    @Query
    interface Target {
        @Interpolated(snap = TELEPORT)
        PositionReader position();
    }

    @Query
    @With(Hero.class)
    interface HeroTarget {
        @Interpolated(snap = TELEPORT)
        PositionReader position();

        FacingReader facing();

        OwnerReader owner();
    }

    @Startup
    static void initialize(CameraWriter camera, CheckpointReader checkpoint) {
        camera.set(new Camera(checkpoint.x(), checkpoint.y() - LOOK_UP));
    }

    @ViewSystem(order = 2)
    static void follow(
            CameraWriter camera,
            PlayerStatusReader status,
            EntityQuery<Target> targets,
            EntityQuery<HeroTarget> heroes,
            @Resource Playback playback,
            Frame frame) {
        Target focus = targets.findOrNull(playback.focus());
        if (focus != null) {
            Cameras.moveToward(camera, focus.position().x(), focus.position().y(), RATE, frame);
            return;
        }
        for (HeroTarget hero : heroes) {
            if (hero.owner().player() == status.player() || status.phase() == PlayerStatus.Phase.WAITING) {
                PositionReader at = hero.position();
                Cameras.moveToward(
                        camera, at.x() + hero.facing().way().sign() * LOOK_AHEAD, at.y() - LOOK_UP, RATE, frame);
                return;
            }
        }
    }
}
