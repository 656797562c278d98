package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * A bot's sense of time.
 *
 * @param seenTick the last tick that it has answered
 * @param lag how many ticks pass, after the one that it sees, before the one in which its answer counts
 */
@Component(singleton = true, scope = Scope.VIEW)
record Reflexes(long seenTick, int lag) {}
