package dev.mecs.sample.bounce.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * The position and zoom of the window's camera. Only the view has it.
 *
 * @param x how far it is from the middle of the arena
 * @param zoom at 0 the whole arena just fits, and each step above that doubles the size of things
 */
@Component(singleton = true, scope = Scope.VIEW)
record Camera(float x, float y, float zoom) {}
