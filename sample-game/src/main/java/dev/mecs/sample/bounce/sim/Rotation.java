package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** The angle from the x axis toward the y axis. */
@Component
public record Rotation(float radians) {}
