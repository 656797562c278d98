package dev.mecs.processor.model;

import org.jspecify.annotations.Nullable;

/**
 * A parsed {@code @OrderBy}.
 *
 * @param key what it sorts by, or null for the entities' indices
 */
public record Ordering(@Nullable Key key, boolean descending) {
    /**
     * A field to sort by.
     *
     * @param read the read that gives its value
     * @param implied whether that is no parameter, and exists only for the order
     */
    public record Key(Argument.Access read, boolean implied, Shape.Single field) {}

    /** As reports show it, such as {@code Position.y, descending}. */
    public String label() {
        String by = key == null
                ? "entity index"
                : key.read.component().name() + "." + key.field.column().path();
        return descending ? by + ", descending" : by;
    }
}
