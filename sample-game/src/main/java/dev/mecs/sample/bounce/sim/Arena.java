package dev.mecs.sample.bounce.sim;

import dev.mecs.annotations.Component;

/** The size of the box that the sprites bounce in. Its other corner is the origin. */
@Component(singleton = true)
public record Arena(float width, float height) {}
