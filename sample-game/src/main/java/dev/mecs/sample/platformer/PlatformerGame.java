package dev.mecs.sample.platformer;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.platformer.bot.Bots;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Escaped;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;
import dev.mecs.sample.platformer.sim.Score;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** The platformer in one level, as the shared commands and the server see it. */
public record PlatformerGame(TileMap map) implements SampleGame {
    private static final List<String> RULES = List.of(
            "Get your hero to the exit. Your hero is the one entity with Controls, and gets a new @id after a death.",
            "Steer sets the buttons that you hold, until the next Steer. Only a fresh press of jump jumps.",
            "Positions are in tiles: x is the column and y the row of the level, so y grows downward.",
            "A hero runs 7 tiles a second, and a held jump gets onto a ledge 3 tiles up. Spikes kill, enemies bite.",
            "In the level: " + LevelOption.LEGEND
                    + " Enemies, pickups and platforms are entities, which only start there.");

    @Override
    public String name() {
        return "platformer";
    }

    @Override
    public GameRegistry registry() {
        return PlatformerRegistry.get();
    }

    @Override
    public int maxPlayers() {
        return Platformer.MAX_PLAYERS;
    }

    @Override
    public Simulation.Builder simulation() {
        return PlatformerSetup.builder(map);
    }

    @Override
    public View.Builder withResources(View.Builder view) {
        return Levels.giveTo(view, map);
    }

    @Override
    public View.Builder bots() {
        return Bots.builder(map);
    }

    /** Reads the state, because a loaded game may have sent {@code LevelFinished} before it was saved. */
    @Override
    public OptionalLong endTick(Entities entities) {
        Progress progress = entities.singleton(Progress.class);
        return progress.finished() ? OptionalLong.of(progress.finishTick()) : OptionalLong.empty();
    }

    @Override
    public String outcome(Entities entities) {
        return "level finished";
    }

    @Override
    public Object restart() {
        return new Restart();
    }

    @Override
    public void printPlayers(Entities entities, PrintWriter out) {
        for (Entity player : entities.with(Score.class)) {
            Score score = entities.get(player, Score.class);
            out.printf(
                    Locale.ROOT,
                    "player %d: %s, coins: %d, deaths: %d%n",
                    entities.get(player, Owner.class).player(),
                    entities.has(player, Escaped.class) ? "escaped" : "still inside",
                    score.coins(),
                    score.deaths());
        }
    }

    @Override
    public void explain(JsonPlayer player) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < map.height(); row++) {
            StringBuilder tiles = new StringBuilder();
            for (int column = 0; column < map.width(); column++) {
                tiles.append(map.tile(column, row).symbol());
            }
            rows.add(tiles.toString());
        }
        player.note("rules", RULES).note("level", rows);
    }
}
