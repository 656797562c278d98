package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Predicted;

/**
 * The centre of an entity. It has no precision, because bots work out the tick in which a platform turns, and any
 * rounding can move that.
 */
@Component
@Predicted
public record Position(float x, float y) {}
