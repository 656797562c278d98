package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** A player's totals, which outlast its heroes. Having one makes an entity a player. */
@Component
public record Score(int coins, int deaths) {}
