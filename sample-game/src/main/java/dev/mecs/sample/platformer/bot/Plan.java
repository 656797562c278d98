package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * What a bot has in mind. It is on the hero, in the bot's view alone, and so is forgotten when the hero dies.
 *
 * @param ticksLeft how much longer it keeps at the move to {@code targetX}, or 0 if it has none
 * @param ticksToWait how long it stands about before its first move
 */
@Component(scope = Scope.VIEW)
record Plan(float targetX, boolean jump, int ticksLeft, int ticksToWait) {}
