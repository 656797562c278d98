package dev.mecs.diagnostics.report;

/**
 * Describes an {@code @EcsView} for a report. It has no graph, because a view states the order of its methods.
 *
 * @param name its canonical name
 * @param game the canonical name of its game
 * @param complete false if a declaration was left out for breaking a rule
 * @param schema its own types, those of the game that its methods name, and its methods in order
 */
public record GameView(String name, String game, boolean complete, Schema schema) {}
