package dev.mecs.sample.platformer.terminal;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.client.CameraReader;
import dev.mecs.sample.client.Cameras;
import dev.mecs.sample.platformer.play.FollowCamera;
import dev.mecs.sample.platformer.play.PlayerInput;
import dev.mecs.sample.platformer.play.PlayerStatus;
import dev.mecs.sample.platformer.play.PlayerStatusReader;
import dev.mecs.sample.platformer.play.StatusUpdater;
import dev.mecs.sample.platformer.sim.Bullet;
import dev.mecs.sample.platformer.sim.CheckpointReader;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.EnemyReader;
import dev.mecs.sample.platformer.sim.FacingReader;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.PickupReader;
import dev.mecs.sample.platformer.sim.Platform;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PositionReader;
import dev.mecs.sample.platformer.sim.ShieldedReader;
import dev.mecs.sample.platformer.sim.SizeReader;
import dev.mecs.sample.platformer.sim.Tile;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The view that draws the platformer in a terminal. It shares the modules for input, the camera and the player's status
 * with the window's view.
 */
@EcsView(
        game = Platformer.class,
        modules = {PlayerInput.class, StatusUpdater.class, FollowCamera.class})
final class TextView {
    private static final int WHITE = 231;
    private static final int GREY = 245;
    private static final int PANEL = 235;
    private static final int ROCK = 60;
    private static final int ROCK_GRAIN = 61;
    private static final int MOSS = 71;
    private static final int GOLD = 220;
    private static final int RED = 203;
    private static final int PURPLE = 177;
    private static final int CYAN = 123;
    private static final int WOOD = 173;
    private static final List<Integer> SUITS = List.of(39, 209, 83, 212);

    private TextView() {}

    @ViewSystem(order = 10)
    static void drawCave(
            CameraReader camera, CheckpointReader checkpoint, @Resource TileMap map, @Resource TextCanvas canvas) {
        canvas.lookAt(
                Cameras.clampToMap(camera.x(), (float) canvas.columns() / TextCanvas.PER_TILE, map.width()),
                Cameras.clampToMap(camera.y(), canvas.rows() - 2, map.height()));
        for (int row = 0; row < canvas.rows(); row++) {
            for (int column = 0; column < canvas.columns(); column++) {
                int x = TileMap.cell(canvas.x(column));
                int y = TileMap.cell(canvas.y(row));
                switch (map.shown(x, y)) {
                    case ROCK -> {
                        boolean floor = map.shown(x, y - 1) != Tile.ROCK && map.shown(x, y - 1) != Tile.SPIKES;
                        canvas.write(floor ? "\"" : "#", column, row, floor ? MOSS : ROCK_GRAIN, ROCK);
                    }
                    case SPIKES -> canvas.write("^", column, row, RED, TextCanvas.BLACK);
                    case EXIT ->
                        canvas.write(canvas.x(column) - x < 0.5f ? "[" : "]", column, row, TextCanvas.BLACK, GOLD);
                    default -> canvas.write(" ", column, row, WHITE, TextCanvas.BLACK);
                }
            }
        }
        if (map.tileAt(checkpoint.x(), checkpoint.y()) == Tile.LAMP) {
            canvas.place("|*", checkpoint.x(), checkpoint.y(), GOLD);
        }
    }

    @ViewSystem(order = 20)
    @With(Platform.class)
    static void drawPlatform(PositionReader at, SizeReader size, @Resource TextCanvas canvas) {
        // Drawn one row below its rider's centre, even when it is between two rows.
        float y = at.y() - size.halfHeight() - Heroes.SIZE.halfHeight() + 1;
        canvas.place("======", at.x(), y, WOOD);
    }

    @ViewSystem(order = 21)
    static void drawPickup(PickupReader pickup, PositionReader at, @Resource TextCanvas canvas) {
        switch (pickup.kind()) {
            case COIN -> canvas.place("()", at.x(), at.y(), GOLD);
            case HEART -> canvas.place("<3", at.x(), at.y(), RED);
            case LAMP -> canvas.place("|.", at.x(), at.y(), GREY);
        }
    }

    @ViewSystem(order = 22)
    static void drawCrawler(EnemyReader enemy, PositionReader at, @Resource TextCanvas canvas) {
        int colour = switch (enemy.state()) {
            case PATROL, REST -> PURPLE;
            case CHASE -> RED;
            case STUNNED -> WHITE;
        };
        canvas.place(enemy.facing() == Direction.LEFT ? "oM" : "Mo", at.x(), at.y(), colour);
    }

    @ViewSystem(order = 23)
    @With(Bullet.class)
    static void drawBullet(PositionReader at, @Resource TextCanvas canvas) {
        canvas.place("~", at.x(), at.y(), CYAN);
    }

    @ViewSystem(order = 24)
    @With(Hero.class)
    static void drawHero(
            PositionReader at,
            FacingReader facing,
            OwnerReader owner,
            @Maybe @Nullable ShieldedReader shielded,
            @Resource TextCanvas canvas) {
        int suit = shielded != null ? WHITE : SUITS.get(Math.floorMod(owner.player() - 1, SUITS.size()));
        canvas.place(facing.way() == Direction.LEFT ? "-@" : "@-", at.x(), at.y(), suit);
    }

    @ViewSystem(order = 30)
    static void drawHud(
            PlayerStatusReader status,
            EntityQuery<StatusUpdater.PlayerScore> players,
            @Resource Playback playback,
            @Resource TextCanvas canvas,
            ViewInput input) {
        canvas.banner("Coins " + status.coins() + "   Time " + StatusUpdater.clock(status.ticks()), 0, WHITE, PANEL);
        canvas.write("<3 ".repeat(Math.max(0, Math.min(status.health(), Heroes.MAX_HEALTH))), 1, 0, RED, PANEL);
        String keys = input.player() == 0 ? "" : "Left/Right: run   Down: stop   Space: jump   X: shoot   ";
        if (playback.isPausable()) keys += "P: pause   ";
        String hint = status.phase() == PlayerStatus.Phase.WAITING ? "Waiting for the others" : keys + "Q: quit";
        canvas.banner(hint, canvas.rows() - 1, GREY, PANEL);
        List<String> lines = StatusUpdater.notice(status, players, playback, input);
        for (int i = 0; i < lines.size(); i++) canvas.banner(lines.get(i), 2 + i, i == 0 ? GOLD : WHITE, PANEL);
    }
}
