package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** A sprite's direction, as the angle from the x axis toward the y axis. */
@Component
public record Rotation(float radians) {}
