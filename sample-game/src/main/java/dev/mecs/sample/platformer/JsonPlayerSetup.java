package dev.mecs.sample.platformer;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets up the JSON player of {@code platformer --json}. Its first line includes the rules and the level, which a
 * program cannot learn from its view.
 */
final class JsonPlayerSetup {
    private static final List<String> RULES = List.of(
            "Get your hero to the exit. Your hero is the one entity with Controls, and gets a new @id after a death.",
            "Steer sets the buttons that you hold, until the next Steer. Only a fresh press of jump jumps.",
            "Positions are in tiles: x is the column and y the row of the level, so y grows downward.",
            "A hero runs 7 tiles a second, and a held jump gets onto a ledge 3 tiles up. Spikes kill, enemies bite.",
            "In the level: " + LevelOption.LEGEND
                    + " Enemies, pickups and platforms are entities, which only start there.");

    private JsonPlayerSetup() {}

    static View.Builder view(TileMap map) {
        return Levels.giveTo(View.builder(ViewMirror.plainView(PlatformerRegistry.get())), map);
    }

    static JsonPlayer player(View view, TileMap map, PrintWriter out) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < map.height(); row++) {
            StringBuilder tiles = new StringBuilder();
            for (int column = 0; column < map.width(); column++) {
                tiles.append(map.tile(column, row).symbol());
            }
            rows.add(tiles.toString());
        }
        return new JsonPlayer(PlatformerRegistry.get(), view, out)
                .note("rules", RULES)
                .note("level", rows);
    }
}
