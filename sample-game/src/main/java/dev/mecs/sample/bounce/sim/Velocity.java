package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** A sprite's velocity, in pixels per second. */
@Component
public record Velocity(float x, float y) {}
