package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** A shot, with the distance that it has left to fly. */
@Component
public record Bullet(float range) {}
