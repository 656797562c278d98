package dev.mecs.sample.client;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** The point of the map that a client looks at, in tiles. */
@Component(singleton = true, scope = Scope.VIEW)
public record Camera(float x, float y) {}
