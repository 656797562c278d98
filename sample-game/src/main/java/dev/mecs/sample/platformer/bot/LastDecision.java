package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/** The last tick that a bot has acted on. */
@Component(singleton = true, scope = Scope.VIEW)
record LastDecision(long tick) {}
