package dev.mecs.runtime;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Indexed;

/**
 * The built-in component that lets a player address input to an entity.
 *
 * @param player the player, from 1 to 64
 */
@Component
public record Owner(@Indexed int player) {}
