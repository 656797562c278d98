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
import dev.mecs.sample.platformer.play.CameraReader;
import dev.mecs.sample.platformer.play.Following;
import dev.mecs.sample.platformer.play.Standing;
import dev.mecs.sample.platformer.play.StandingReader;
import dev.mecs.sample.platformer.play.Standings;
import dev.mecs.sample.platformer.play.Steering;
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

/** The platformer as a terminal shows it. Input, the camera and the standing are modules that the window has too. */
@EcsView(
        game = Platformer.class,
        modules = {Steering.class, Standings.class, Following.class})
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
            CameraReader camera, CheckpointReader checkpoint, @Resource TileMap map, @Resource Cells cells) {
        cells.lookAt(
                Following.within(camera.x(), (float) cells.columns() / Cells.PER_TILE, map.width()),
                Following.within(camera.y(), cells.rows() - 2, map.height()));
        for (int row = 0; row < cells.rows(); row++) {
            for (int column = 0; column < cells.columns(); column++) {
                int x = TileMap.cell(cells.x(column));
                int y = TileMap.cell(cells.y(row));
                switch (map.shown(x, y)) {
                    case ROCK -> {
                        boolean floor = map.shown(x, y - 1) != Tile.ROCK && map.shown(x, y - 1) != Tile.SPIKES;
                        cells.write(floor ? "\"" : "#", column, row, floor ? MOSS : ROCK_GRAIN, ROCK);
                    }
                    case SPIKES -> cells.write("^", column, row, RED, Cells.BLACK);
                    case EXIT -> cells.write(cells.x(column) - x < 0.5f ? "[" : "]", column, row, Cells.BLACK, GOLD);
                    default -> cells.write(" ", column, row, WHITE, Cells.BLACK);
                }
            }
        }
        if (map.tileAt(checkpoint.x(), checkpoint.y()) == Tile.LAMP) {
            cells.place("|*", checkpoint.x(), checkpoint.y(), GOLD);
        }
    }

    @ViewSystem(order = 20)
    @With(Platform.class)
    static void drawPlatform(PositionReader at, SizeReader size, @Resource Cells cells) {
        // In the row below its rider's middle, wherever between two rows it is.
        float y = at.y() - size.halfHeight() - Heroes.SIZE.halfHeight() + 1;
        cells.place("======", at.x(), y, WOOD);
    }

    @ViewSystem(order = 21)
    static void drawPickup(PickupReader pickup, PositionReader at, @Resource Cells cells) {
        switch (pickup.kind()) {
            case COIN -> cells.place("()", at.x(), at.y(), GOLD);
            case HEART -> cells.place("<3", at.x(), at.y(), RED);
            case LAMP -> cells.place("|.", at.x(), at.y(), GREY);
        }
    }

    @ViewSystem(order = 22)
    static void drawCrawler(EnemyReader enemy, PositionReader at, @Resource Cells cells) {
        int colour = switch (enemy.state()) {
            case PATROL, REST -> PURPLE;
            case CHASE -> RED;
            case STUNNED -> WHITE;
        };
        cells.place(enemy.facing() == Direction.LEFT ? "oM" : "Mo", at.x(), at.y(), colour);
    }

    @ViewSystem(order = 23)
    @With(Bullet.class)
    static void drawBullet(PositionReader at, @Resource Cells cells) {
        cells.place("~", at.x(), at.y(), CYAN);
    }

    @ViewSystem(order = 24)
    @With(Hero.class)
    static void drawHero(
            PositionReader at,
            FacingReader facing,
            OwnerReader owner,
            @Maybe @Nullable ShieldedReader shielded,
            @Resource Cells cells) {
        int suit = shielded != null ? WHITE : SUITS.get(Math.floorMod(owner.player() - 1, SUITS.size()));
        cells.place(facing.way() == Direction.LEFT ? "-@" : "@-", at.x(), at.y(), suit);
    }

    @ViewSystem(order = 30)
    static void drawHud(
            StandingReader standing,
            EntityQuery<Standings.Seat> seats,
            @Resource Playback playback,
            @Resource Cells cells,
            ViewInput input) {
        cells.banner("Coins " + standing.coins() + "   Time " + Standings.clock(standing.ticks()), 0, WHITE, PANEL);
        cells.write("<3 ".repeat(Math.max(0, Math.min(standing.health(), Heroes.MAX_HEALTH))), 1, 0, RED, PANEL);
        String keys = input.player() == 0 ? "" : "Left/Right: run   Down: stop   Space: jump   X: shoot   ";
        if (playback.isPausable()) keys += "P: pause   ";
        String hint = standing.phase() == Standing.Phase.WAITING ? "Waiting for the others" : keys + "Q: quit";
        cells.banner(hint, cells.rows() - 1, GREY, PANEL);
        List<String> lines = Standings.notice(standing, seats, playback, input);
        for (int i = 0; i < lines.size(); i++) cells.banner(lines.get(i), 2 + i, i == 0 ? GOLD : WHITE, PANEL);
    }
}
