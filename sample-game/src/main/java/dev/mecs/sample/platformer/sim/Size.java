package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The box around a {@link Position}. */
@Component
public record Size(float halfWidth, float halfHeight) {}
