package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Makes an entity leave a pickup when it dies: a heart by this chance, and otherwise a coin. */
@Component
public record Loot(float heartChance) {}
