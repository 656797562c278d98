package dev.mecs.sample.platformer.play;

import dev.mecs.sample.platformer.sim.TileMap;

/**
 * Tells a window or a terminal which level to show and who plays it.
 *
 * @param human whether a person plays
 * @param addBots makes the bots join. It runs after the person has joined, so that the person gets the lowest number
 */
public record PlayerSetup(TileMap map, boolean human, Runnable addBots) {}
