package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** How many times larger than its image a sprite is. */
@Component
public record Scale(float factor) {}
