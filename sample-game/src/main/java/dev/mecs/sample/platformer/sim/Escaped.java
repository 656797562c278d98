package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Tags a player whose hero went through the exit. */
@Component
public record Escaped() {}
