package dev.mecs.sample.cli;

/**
 * Tells a window or a terminal which game to show and who plays it.
 *
 * @param human whether a person plays
 * @param addBots makes the bots join. It runs after the person has joined, so that the person gets the lowest number
 */
public record PlayerSetup(SampleGame game, boolean human, Runnable addBots) {}
