package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** In pixels per second. */
@Component
public record Velocity(float x, float y) {}
