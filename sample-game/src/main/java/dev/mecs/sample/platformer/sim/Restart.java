package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;

/**
 * A player's request for a new round. Any player may send it once the level is won; until then, only the one with the
 * lowest number.
 */
@Message(input = true)
public record Restart() {}
