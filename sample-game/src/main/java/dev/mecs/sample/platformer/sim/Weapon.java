package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** A gun, which is a child of the hero that holds it. */
@Component
public record Weapon(int cooldownTicks) {}
