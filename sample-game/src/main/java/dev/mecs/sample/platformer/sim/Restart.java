package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;

/** Asks for a new round. Any player may once the level is won; until then, only the one with the lowest number. */
@Message(input = true)
public record Restart() {}
