package dev.mecs.sample.soak;

import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.cli.SimulatedPath;

/**
 * The settings of a soak test: how many players, how they connect and how they play.
 *
 * @param random whether they press buttons at random instead of being bots
 */
public record Load(SampleGame game, int clients, Link link, SimulatedPath path, boolean random, long seed) {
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

    SoakGame rules() {
        return SoakGame.of(game);
    }

    int ticksPerSecond() {
        return game.registry().ticksPerSecond();
    }

    int rooms() {
        return (clients - 1) / game.maxPlayers() + 1;
    }

    int playersIn(int room) {
        return Math.min(game.maxPlayers(), clients - room * game.maxPlayers());
    }

    String describe() {
        return clients + (random ? " players that move and shoot at random" : " bots") + " in " + rooms()
                + " rooms of the " + game.name() + ", " + link.description;
    }
}
