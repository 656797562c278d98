package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Whether the level has been won. */
@Component(singleton = true)
public record Progress(boolean finished) {}
