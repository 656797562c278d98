package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.View;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.TileMap;

/** Makes the views of the platformer's bots. */
public final class Bots {
    private Bots() {}

    /** The bots of one builder share one route through the level. */
    public static View.Builder builder(TileMap map) {
        return Levels.giveTo(View.builder(BotRegistry.get()).resource(Route.class, new Route(map)), map);
    }
}
