package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** A fading sideways push, which overrides walking while it lasts. */
@Component(scope = Scope.OWNER)
public record Knockback(float speed) {}
