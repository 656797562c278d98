package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** The box, which reaches from the origin to this corner. */
@Component(singleton = true)
public record Arena(float width, float height) {}
