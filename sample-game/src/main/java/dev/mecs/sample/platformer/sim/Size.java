package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The size of an entity's bounding box, which is centred on its {@link Position}. */
@Component
public record Size(float halfWidth, float halfHeight) {}
