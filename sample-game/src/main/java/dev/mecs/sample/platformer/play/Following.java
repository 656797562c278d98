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
import dev.mecs.sample.platformer.sim.CheckpointReader;
import dev.mecs.sample.platformer.sim.FacingReader;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.PositionReader;

/** Glides the {@link Camera} after the inspector's focus, or else after the view's hero. */
public final class Following {
    /** A jump of more tiles than this in one tick is no movement, but an edit. */
    public static final float TELEPORT = 2;

    private static final float LOOK_AHEAD = 2.5f;
    private static final float LOOK_UP = 1.5f;
    private static final float RATE = 4;

    private Following() {}

    @Query
    interface Subject {
        @Interpolated(snap = TELEPORT)
        PositionReader position();
    }

    @Query
    @With(Hero.class)
    interface Lead {
        @Interpolated(snap = TELEPORT)
        PositionReader position();

        FacingReader facing();

        OwnerReader owner();
    }

    @Startup
    static void place(CameraWriter camera, CheckpointReader checkpoint) {
        camera.set(new Camera(checkpoint.x(), checkpoint.y() - LOOK_UP));
    }

    @ViewSystem(order = 2)
    static void follow(
            CameraWriter camera,
            StandingReader standing,
            EntityQuery<Subject> subjects,
            EntityQuery<Lead> heroes,
            @Resource Playback playback,
            Frame frame) {
        Subject focus = subjects.findOrNull(playback.focus());
        if (focus != null) {
            glide(camera, focus.position().x(), focus.position().y(), frame);
            return;
        }
        for (Lead hero : heroes) {
            if (hero.owner().player() == standing.player() || standing.phase() == Standing.Phase.WAITING) {
                PositionReader at = hero.position();
                glide(camera, at.x() + hero.facing().way().sign() * LOOK_AHEAD, at.y() - LOOK_UP, frame);
                return;
            }
        }
    }

    /** The centre nearest to the wanted one from which a client that sees that many tiles sees none outside the map. */
    public static float within(float wanted, float seen, int mapSize) {
        return seen >= mapSize ? mapSize / 2f : Math.max(seen / 2, Math.min(mapSize - seen / 2, wanted));
    }

    /** The exponential makes it close the gap as fast at any frame rate. */
    private static void glide(CameraWriter camera, float x, float y, Frame frame) {
        if (!Float.isFinite(x + y)) return; // The inspector can put any number into a position.
        float share = 1 - (float) Math.exp(-RATE * frame.seconds());
        camera.set(new Camera(camera.x() + (x - camera.x()) * share, camera.y() + (y - camera.y()) * share));
    }
}
