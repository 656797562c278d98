package dev.mecs.sample.gdx;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** How hard the picture shakes, from 0 to 1. */
@Component(singleton = true, scope = Scope.VIEW)
public record Shake(float strength) {}
