package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** An entity's velocity, in tiles per second. For a body that rides a platform, it is relative to the platform. */
@Component
public record Velocity(float x, float y) {}
