package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;
import dev.mecs.sample.platformer.sim.Direction;

/**
 * The buttons that a bot last sent for its hero, which the game may not show yet.
 *
 * @param tick the tick that it saw when it sent them
 * @param awaited whether it is timing how long they take to show
 */
@Component(scope = Scope.VIEW)
record Pressed(Direction run, boolean jump, boolean fire, long tick, boolean awaited) {}
