package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** The buttons that a hero's player holds. Only that player's view gets them. */
@Component(scope = Scope.OWNER)
public record Controls(Direction run, boolean jump, boolean fire) {}
