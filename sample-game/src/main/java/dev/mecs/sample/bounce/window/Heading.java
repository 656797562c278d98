package dev.mecs.sample.bounce.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** The way that a sprite points on the screen. It swings after the simulation's rotation, which jumps at a wall. */
@Component(scope = Scope.VIEW)
record Heading(float radians) {}
