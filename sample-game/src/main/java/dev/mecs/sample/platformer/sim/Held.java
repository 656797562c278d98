package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Keeps a child this far in front of its parent. */
@Component
public record Held(float reach) {}
