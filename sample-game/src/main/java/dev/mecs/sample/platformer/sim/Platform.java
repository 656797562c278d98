package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Predicted;

/** A moving platform, with the bounds between which its centre moves back and forth. */
@Component
@Predicted(everyone = true)
public record Platform(float minX, float maxX, float minY, float maxY) {}
