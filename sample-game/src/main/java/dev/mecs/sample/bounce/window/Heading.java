package dev.mecs.sample.bounce.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * The direction in which a sprite is drawn. It turns smoothly toward the simulation's rotation, which jumps at a wall.
 */
@Component(scope = Scope.VIEW)
record Heading(float radians) {}
