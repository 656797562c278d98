package dev.mecs.sample.gdx;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** Lights up one of the simulation's entities that was just hit. */
@Component(scope = Scope.VIEW, toggled = true)
public record Flash(float secondsLeft) {}
