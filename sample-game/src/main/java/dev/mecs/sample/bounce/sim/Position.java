package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** A sprite's centre, in pixels. */
@Component
public record Position(float x, float y) {}
