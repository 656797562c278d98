package dev.mecs.sample.platformer.soak;

import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * The settings of a soak test: how many players, how they connect and how they play.
 *
 * @param random whether they press buttons at random instead of being bots
 */
public record Load(int clients, Link link, boolean random, TileMap map, long seed) {
    /** How a player is connected to its room. */
    public enum Link {
        QUIC("QUIC on loopback"),
        LOCAL("views without sockets"),
        NONE("input only, without views or sockets");

        private final String description;

        Link(String description) {
            this.description = description;
        }
    }

    int rooms() {
        return (clients - 1) / Platformer.MAX_PLAYERS + 1;
    }

    int playersIn(int room) {
        return Math.min(Platformer.MAX_PLAYERS, clients - room * Platformer.MAX_PLAYERS);
    }

    String describe() {
        return clients + (random ? " players that run, jump and shoot at random" : " bots") + " in " + rooms()
                + " rooms, " + link.description;
    }
}
