package dev.mecs.runtime;

import dev.mecs.annotations.Component;

/**
 * The built-in component that hides a whole entity from all views but those of some players.
 *
 * @param players bit n - 1 is set for each player n that sees it
 */
@Component
public record VisibleTo(long players) {}
