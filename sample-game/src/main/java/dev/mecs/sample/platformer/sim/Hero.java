package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Relation;
import dev.mecs.runtime.Entity;

/**
 * Marks the character that a player controls, for one life. The relation destroys it with the player's entity, which
 * has the {@link Score}.
 */
@Component
public record Hero(@Relation(onDestroy = OnDestroy.DESTROY) Entity player) {}
