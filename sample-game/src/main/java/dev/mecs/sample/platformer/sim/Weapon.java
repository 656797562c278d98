package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Predicted;

/** A gun, which is a child of the hero that holds it. */
@Component
@Predicted
public record Weapon(int cooldownTicks) {}
