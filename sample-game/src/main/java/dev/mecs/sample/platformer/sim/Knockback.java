package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** A fading sideways push, which overrides walking while it lasts. */
@Component
public record Knockback(float speed) {}
