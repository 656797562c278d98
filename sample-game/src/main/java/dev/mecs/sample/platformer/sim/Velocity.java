package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Precision;

/** An entity's velocity, in tiles per second. For a body that rides a platform, it is relative to the platform. */
@Component
public record Velocity(
        @Precision(1 / 16f) float x, @Precision(1 / 16f) float y) {}
