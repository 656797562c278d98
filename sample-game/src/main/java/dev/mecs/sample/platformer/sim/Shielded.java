package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Tags a hero that was just bitten, and cannot be again for a moment. */
@Component
public record Shielded() {}
