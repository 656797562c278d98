package dev.mecs.sample.platformer.play;

import dev.mecs.sample.cli.Session;
import dev.mecs.sample.platformer.bot.Party;
import dev.mecs.sample.platformer.sim.TileMap;

/**
 * Who plays which level.
 *
 * @param byHand whether a person is player 1. Bots are all the others
 */
public record Lineup(TileMap map, int players, boolean byHand) {
    /** A replay has its players already. */
    public void seatBots(Session session) {
        if (!session.isReplay()) session.onClose(new Party(session.runner(), map, byHand ? 2 : 1, players)::close);
    }
}
