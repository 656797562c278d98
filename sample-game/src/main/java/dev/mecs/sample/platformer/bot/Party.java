package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.sim.Score;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Bots that join a simulation as players 1 and up. Their input is subject to the rules for any player. */
public final class Party {
    private final Simulation sim;
    private final List<Bot> bots = new ArrayList<>();

    /**
     * Takes over the players that a loaded game has, and has more join until there are players 1 to {@code players}.
     */
    public Party(Simulation sim, TileMap map, int players) {
        this.sim = sim;
        Entities entities = sim.entities();
        Set<Integer> seated = new TreeSet<>();
        for (Entity seat : entities.with(Score.class, Owner.class)) {
            seated.add(entities.get(seat, Owner.class).player());
        }
        for (int player = 1; player <= players; player++) {
            if (seated.add(player)) sim.submit(new PlayerJoined(player));
        }
        Route route = new Route(map, entities);
        for (int player : seated) bots.add(new Bot(player, route));
    }

    /** Submits each bot's input for the next tick. */
    public void play() {
        for (Bot bot : bots) bot.decide(sim.entities()).ifPresent(steer -> sim.submit(bot.player(), steer));
    }
}
