package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Relation;
import dev.mecs.runtime.Entity;

/** One life of a player. The relation ends it when the player's entity, which has the {@link Score}, goes. */
@Component
public record Hero(@Relation(onDestroy = OnDestroy.DESTROY) Entity player) {}
