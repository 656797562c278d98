package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The buttons that a hero's player holds, and the way it last ran. */
@Component
public record Controls(Direction run, Direction facing, boolean jump, boolean fire) {}
