package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;

/** Bots that join a simulation as players 1 and up. Their input is subject to the rules for any player. */
public final class Party {
    private final Simulation sim;
    private final List<Bot> bots = new ArrayList<>();

    public Party(Simulation sim, TileMap map, int players) {
        this.sim = sim;
        Route route = new Route(map, sim.entities());
        for (int player = 1; player <= players; player++) {
            sim.submit(new PlayerJoined(player));
            bots.add(new Bot(player, route));
        }
    }

    /** Submits each bot's input for the next tick. */
    public void play() {
        for (Bot bot : bots) bot.decide(sim.entities()).ifPresent(steer -> sim.submit(bot.player(), steer));
    }
}
