package dev.mecs.sample.bounce.sim;

/** How many sprites the game starts with. The host gives it as a resource. */
public record Population(int sprites) {}
