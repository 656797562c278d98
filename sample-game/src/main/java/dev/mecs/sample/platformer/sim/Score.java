package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** What outlasts a player's heroes. Having one makes an entity a player. */
@Component
public record Score(int coins, int deaths) {}
