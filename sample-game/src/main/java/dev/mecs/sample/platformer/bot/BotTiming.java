package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * A bot's measurements of its input lag and of the interval between updates.
 *
 * @param seenTick the last tick that the bot has acted on
 * @param lag how many ticks pass, after the one that it sees, before the one in which its input applies
 * @param gap how many ticks lay between the last two that it saw
 * @param waited the seconds since it saw that tick
 */
@Component(singleton = true, scope = Scope.VIEW)
record BotTiming(long seenTick, int lag, int gap, float waited) {}
