package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Component;

/** Something that the first hero to touch it takes. */
@Component
public record Pickup(Kind kind) {
    public enum Kind {
        COIN,
        HEART,
        /** Becomes everyone's {@link Checkpoint}. */
        LAMP
    }
}
