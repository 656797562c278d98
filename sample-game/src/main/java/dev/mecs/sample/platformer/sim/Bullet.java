package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Predicted;

/** A shot, with the distance that it has left to fly. */
@Component
@Predicted
public record Bullet(float range) {}
