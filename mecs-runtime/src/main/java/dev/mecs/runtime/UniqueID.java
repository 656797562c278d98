package dev.mecs.runtime;

import java.util.UUID;

/**
 * The 16 bytes that identify a type or a method, whatever else the game holds. They derive from its canonical name,
 * unless its annotation gives an {@code id}.
 *
 * @param high the first 8 bytes
 * @param low the last 8 bytes
 */
public record UniqueID(long high, long low) {
    /** The id as a UUID, which an annotation's {@code id} accepts. */
    @Override
    public String toString() {
        return new UUID(high, low).toString();
    }
}
