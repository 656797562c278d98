package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Entity;

/** A message that takes health from its victim and knocks it back. */
@Message
public record Damage(@Recipient Entity victim, int points, Direction push) {}
