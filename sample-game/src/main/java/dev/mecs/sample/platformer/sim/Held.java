package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** Keeps a child this far in front of its parent. */
@Component(scope = Scope.SERVER)
public record Held(float reach) {}
