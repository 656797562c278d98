package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * What a hero's jump needs to remember between ticks.
 *
 * @param held whether the button was down in the last tick, since only a fresh press jumps
 * @param graceTicks how much longer a jump is allowed after running off a ledge
 */
@Component(scope = Scope.OWNER)
public record Jump(boolean held, int graceTicks) {}
