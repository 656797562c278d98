package dev.mecs.sample.arena.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Confirmed;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.ChargingReader;
import dev.mecs.sample.arena.sim.Components;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.DownReader;
import dev.mecs.sample.arena.sim.GunReader;
import dev.mecs.sample.arena.sim.HealthReader;
import dev.mecs.sample.arena.sim.HeroReader;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.arena.sim.Senses;
import dev.mecs.sample.arena.sim.WindedReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.client.Camera;
import dev.mecs.sample.client.CameraReader;
import dev.mecs.sample.client.CameraWriter;
import dev.mecs.sample.client.Cameras;
import dev.mecs.sample.gdx.Art;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Feedback;
import dev.mecs.sample.gdx.NetworkPanel;
import dev.mecs.sample.gdx.Particles;
import dev.mecs.sample.gdx.ShakeReader;
import org.jspecify.annotations.Nullable;

/**
 * The view that draws the arena in a window, with its camera.
 *
 * <p>A frame goes by the systems' order. Up to 10 come the camera, what moves in the view alone, and input. Then it is
 * painted from the back: the {@link Floor} in the tens, the {@link Actors} in the twenties and thirties,
 * {@link Particles} and {@link Effects} in the forties, and the {@link Hud} and the {@link Notices} last.
 */
@EcsView(
        game = Arena.class,
        modules = {
            PlayerInput.class,
            Feedback.class,
            Floor.class,
            Actors.class,
            Particles.class,
            Effects.class,
            Hud.class,
            NetworkPanel.class,
            Notices.class
        })
final class ArenaView {
    /** A move of more tiles than this in one tick is not interpolated. */
    static final float TELEPORT = Components.TELEPORT;

    /** The least room that the HUD has, in the art's pixels, unless the window is smaller than that. */
    private static final int OVERLAY_WIDTH = 600;

    private static final int OVERLAY_HEIGHT = 340;
    private static final float LOBBY_Y = Arena.CENTRE_Y + 2;
    private static final float CAMERA_RATE = 6;

    private ArenaView() {}

    /** The player whom the camera and the HUD follow. A view that only watches follows the lowest number. */
    @Component(singleton = true, scope = Scope.VIEW)
    record Followed(int player) {}

    @Query
    interface Placed {
        @Interpolated(snap = TELEPORT)
        PositionReader position();
    }

    @Query
    @OrderBy(value = Hero.class, field = "kills", descending = true)
    interface HeroStatus {
        Entity entity();

        OwnerReader owner();

        HeroReader hero();

        HealthReader health();

        GunReader gun();

        @Interpolated(snap = TELEPORT)
        PositionReader position();

        @Maybe
        @Nullable
        WindedReader winded();

        @Maybe
        @Nullable
        ChargingReader charging();

        @Maybe
        @Nullable
        DownReader down();
    }

    static int overlayZoom(Canvas canvas) {
        return Math.max(1, Math.min(canvas.windowWidth() / OVERLAY_WIDTH, canvas.windowHeight() / OVERLAY_HEIGHT));
    }

    /** The least whole zoom at which the window shows no more of the map than its player is sent. */
    static int zoom(Canvas canvas) {
        float across = (float) canvas.windowWidth() / Art.TILE / Senses.SEEN_WIDTH;
        float down = (float) canvas.windowHeight() / Art.TILE / Senses.SEEN_HEIGHT;
        return (int) Math.ceil(Math.max(across, down));
    }

    @Startup
    static void initialize(CameraWriter camera) {
        camera.set(new Camera(Arena.CENTRE_X, LOBBY_Y));
    }

    @ViewSystem(order = 1)
    static void choose(FollowedWriter followed, EntityQuery<HeroStatus> heroes, ViewInput input) {
        int lowest = Integer.MAX_VALUE;
        for (HeroStatus hero : heroes) lowest = Math.min(lowest, hero.owner().player());
        followed.player(input.player() == 0 ? lowest : input.player());
    }

    /** The inspector's focus comes before the hero. In the lobby, the camera keeps the ring in sight. */
    @ViewSystem(order = 2)
    static void follow(
            CameraWriter camera,
            FollowedReader followed,
            MatchReader match,
            EntityQuery<Placed> placed,
            EntityQuery<HeroStatus> heroes,
            @Resource Playback playback,
            Frame frame) {
        Placed focus = placed.findOrNull(playback.focus());
        if (focus != null) {
            Cameras.moveToward(camera, focus.position().x(), focus.position().y(), CAMERA_RATE, frame);
            return;
        }
        for (HeroStatus hero : heroes.where(Owner.class, followed.player())) {
            float x = hero.position().x();
            float y = hero.position().y();
            boolean nearRing =
                    match.phase() == Phase.LOBBY && Math.abs(x - Arena.CENTRE_X) < 14 && Math.abs(y - LOBBY_Y) < 8;
            Cameras.moveToward(camera, nearRing ? Arena.CENTRE_X : x, nearRing ? LOBBY_Y : y, CAMERA_RATE, frame);
        }
    }

    @ViewSystem(order = 9)
    static void aim(CameraReader camera, ShakeReader shake, @Resource Canvas canvas, Frame frame) {
        Feedback.lookThrough(camera, shake, Arena.WIDTH, Arena.HEIGHT, zoom(canvas), canvas, frame);
    }

    @ViewSystem(order = 49)
    @With(Hero.class)
    static void drawGhost(
            @Confirmed PositionReader at,
            OwnerReader owner,
            @Resource Playback playback,
            @Resource Canvas canvas,
            ViewInput input) {
        if (owner.player() == input.player()) NetworkPanel.drawGhost(at.x(), at.y(), playback, canvas);
    }
}
