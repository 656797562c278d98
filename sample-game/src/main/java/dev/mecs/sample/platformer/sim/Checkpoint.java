package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Where new heroes appear. */
@Component(singleton = true)
public record Checkpoint(float x, float y) {}
