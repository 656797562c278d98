package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** The point of the cave that a client looks at. */
@Component(singleton = true, scope = Scope.VIEW)
public record Camera(float x, float y) {}
