package dev.mecs.sample.platformer.soak;

import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * Who plays in a soak.
 *
 * @param random whether they press buttons at random, and are no bots
 */
public record Load(int clients, Link link, boolean random, TileMap map, long seed) {
    /** What joins a player to its room. */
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
