package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Whether this round has been won, and the ticks in which it began and, if so, ended. */
@Component(singleton = true)
public record Progress(boolean finished, long startTick, long finishTick) {}
