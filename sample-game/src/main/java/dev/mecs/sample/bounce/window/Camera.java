package dev.mecs.sample.bounce.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * What the window looks at.
 *
 * @param x how far it is from the middle of the arena
 * @param closeness each step above 0, where the whole arena just fits, doubles the size of things
 */
@Component(singleton = true, scope = Scope.VIEW)
record Camera(float x, float y, float closeness) {}
