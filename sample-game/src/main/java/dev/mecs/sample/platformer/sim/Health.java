package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The hit points of a hero or an enemy. At 0, the entity dies. */
@Component
public record Health(int points) {}
