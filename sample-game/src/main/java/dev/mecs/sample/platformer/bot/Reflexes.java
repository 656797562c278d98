package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * A bot's sense of time.
 *
 * @param seenTick the last tick that it has answered
 * @param lag how many ticks pass, after the one that it sees, before the one in which its answer counts
 * @param gap how many ticks lay between the last two that it saw
 * @param waited the seconds since it saw that tick
 */
@Component(singleton = true, scope = Scope.VIEW)
record Reflexes(long seenTick, int lag, int gap, float waited) {}
