package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;
import dev.mecs.sample.platformer.sim.Direction;

/** The buttons that a bot last sent for its hero. */
@Component(scope = Scope.VIEW)
record SentInput(Direction run, boolean jump, boolean fire) {}
