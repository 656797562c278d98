package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** A moving platform, with the bounds between which its centre moves back and forth. */
@Component
public record Platform(float minX, float maxX, float minY, float maxY) {}
