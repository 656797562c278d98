package dev.mecs.diagnostics.report;

/**
 * An {@code @EcsView}. Its methods run in a stated order, so it has no graph.
 *
 * @param name its canonical name
 * @param game the canonical name of its game
 * @param complete false if a declaration was left out for breaking a rule
 * @param schema its own types, those of the game that its methods name, and its methods in order
 */
public record GameView(String name, String game, boolean complete, Schema schema) {}
