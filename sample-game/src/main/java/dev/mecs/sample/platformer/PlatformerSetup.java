package dev.mecs.sample.platformer;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Server;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.TileMap;
import java.nio.file.Path;

/**
 * Creates the platformer's simulation and server builders with their resources, for this jar's commands and for
 * {@code mecs.jar}.
 */
public final class PlatformerSetup {
    /** An update for every other tick, which halves a player's bandwidth. Views interpolate across the gap. */
    static final int UPDATES_PER_SECOND = 30;

    private PlatformerSetup() {}

    public static Simulation.Builder builder(TileMap map) {
        return Simulation.builder(PlatformerRegistry.get()).resource(TileMap.class, map, Levels.fingerprint(map));
    }

    /** A server whose rooms have that level, each with a seed of its own. */
    static Server.Builder server(TileMap map, long seed) {
        return Server.builder(room -> builder(map).seed(31 * seed + room.hashCode()))
                .maxPlayersPerRoom(Platformer.MAX_PLAYERS);
    }

    /** For {@code mecs replay --game}. An {@code --arg} is the level's file. */
    public static Simulation.Builder builder(String[] args) throws LevelException {
        if (args.length > 1) throw new IllegalArgumentException("Give only the level's file.");
        return builder(args.length == 0 ? Levels.cave() : Levels.load(Path.of(args[0])));
    }
}
