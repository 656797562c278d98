package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** Which image a client draws. */
@Component
public record Sprite(int image) {}
