package dev.mecs.sample.gdx;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** A speck of dust or a spark, on an entity that only the view has. Lengths are in tiles. */
@Component(scope = Scope.VIEW)
public record Particle(float x, float y, float speedX, float speedY, float weight, float secondsLeft, int colour) {}
