package dev.mecs.sample.platformer;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.TileMap;
import java.nio.file.Path;

/** Creates the platformer's simulation builder with its resources, for this jar's commands and for {@code mecs.jar}. */
public final class PlatformerSetup {
    private PlatformerSetup() {}

    public static Simulation.Builder builder(TileMap map) {
        return Simulation.builder(PlatformerRegistry.get()).resource(TileMap.class, map, Levels.fingerprint(map));
    }

    /** For {@code mecs replay --game}. An {@code --arg} is the level's file. */
    public static Simulation.Builder builder(String[] args) throws LevelException {
        if (args.length > 1) throw new IllegalArgumentException("Give only the level's file.");
        return builder(args.length == 0 ? Levels.cave() : Levels.load(Path.of(args[0])));
    }
}
