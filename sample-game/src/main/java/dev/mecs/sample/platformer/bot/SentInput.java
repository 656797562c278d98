package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;
import dev.mecs.sample.platformer.sim.Direction;

/**
 * The buttons that a bot last sent for its hero, which its view may not show yet.
 *
 * @param tick the tick that it saw when it sent them
 * @param awaited whether the bot is measuring how long they take to appear in its view
 */
@Component(scope = Scope.VIEW)
record SentInput(Direction run, boolean jump, boolean fire, long tick, boolean awaited) {}
