package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** Which image a client draws for this entity. */
@Component
public record Sprite(int image) {}
