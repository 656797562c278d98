package dev.mecs.runtime;

import dev.mecs.annotations.Message;

/**
 * The built-in message by which the host announces a player.
 *
 * @param player the player, from 1 to 64
 */
@Message
public record PlayerJoined(int player) {}
