package dev.mecs.sample.platformer.play;

import dev.mecs.sample.platformer.sim.TileMap;

/**
 * Who plays which level.
 *
 * @param byHand whether a person plays
 * @param seatBots has the bots join. It runs once the person has, who so gets the lowest number
 */
public record Lineup(TileMap map, boolean byHand, Runnable seatBots) {}
