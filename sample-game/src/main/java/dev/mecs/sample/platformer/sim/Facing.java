package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** The way that a hero last ran. Unlike its {@link Controls}, everyone can see this. */
@Component
public record Facing(Direction way) {}
