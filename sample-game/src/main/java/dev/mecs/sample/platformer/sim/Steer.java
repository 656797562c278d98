package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;

/**
 * A player's input: the buttons that it holds from now on. A new hero starts with none held.
 *
 * <p>MECS drops it unless the sender owns the hero.
 */
@Message(input = true)
public record Steer(@Recipient Entity hero, Direction run, boolean jump, boolean fire) {}
