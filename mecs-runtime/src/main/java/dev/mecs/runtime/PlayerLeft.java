package dev.mecs.runtime;

import dev.mecs.annotations.Message;

/**
 * The built-in message by which the host announces that a player has gone.
 *
 * @param player the player, from 1 to 64
 */
@Message
public record PlayerLeft(int player) {}
