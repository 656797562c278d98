package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** At 0, the entity dies. */
@Component
public record Health(int points) {}
