package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** Lights up one of the simulation's entities that was just hit. */
@Component(scope = Scope.VIEW)
record Flash(float secondsLeft) {}
