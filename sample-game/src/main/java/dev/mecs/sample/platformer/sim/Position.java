package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The centre of an entity. */
@Component
public record Position(float x, float y) {}
