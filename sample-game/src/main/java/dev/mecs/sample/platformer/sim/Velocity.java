package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** For a body that rides a platform, it is relative to the platform. */
@Component
public record Velocity(float x, float y) {}
