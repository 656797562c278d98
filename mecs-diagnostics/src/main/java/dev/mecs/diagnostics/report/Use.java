package dev.mecs.diagnostics.report;

import org.jspecify.annotations.Nullable;

/**
 * Describes one way in which a method or a query uses a type, such as reading it or filtering by it.
 *
 * @param type its canonical name
 * @param query the canonical name of the query through which a method does so, or null
 */
public record Use(
        String type,
        Access access,
        boolean previous,
        boolean maybe,
        boolean fromParent,
        boolean asSeen,
        @Nullable String query) {
    /** The kind of use. Building a resource counts as a write. */
    public enum Access {
        WRITE,
        READ,
        RECEIVE,
        OBSERVE,
        QUERY,
        WITH,
        WITHOUT,
        WITH_ANY
    }
}
