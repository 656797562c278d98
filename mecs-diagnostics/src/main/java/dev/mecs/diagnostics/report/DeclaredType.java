package dev.mecs.diagnostics.report;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Describes a component, message, query or resource for a report.
 *
 * @param name its canonical name
 * @param label what messages call it
 * @param scope null unless it is a component
 * @param toggled whether it is a component that comes and goes without moving its entity
 * @param alwaysInSight whether it is a component whose entities every player is sent
 * @param history the ticks of a component that are remembered, or 0
 * @param id null for a resource, which has none
 * @param layout null for a query or a resource
 * @param uses what a query asks for
 * @param orderBy a query's {@code @OrderBy} in words, such as {@code Position.y, descending}, or null
 */
public record DeclaredType(
        String name,
        String label,
        Kind kind,
        @Nullable Scope scope,
        boolean toggled,
        boolean alwaysInSight,
        int history,
        @Nullable UUID id,
        @Nullable Layout layout,
        List<Use> uses,
        @Nullable String orderBy) {
    /** Where a component's values exist. */
    public enum Scope {
        SHARED,
        OWNER,
        SERVER,
        VIEW
    }

    /** What the type is for. An input is a message that players may send. */
    public enum Kind {
        COMPONENT,
        SINGLETON,
        MESSAGE,
        INPUT,
        RESOURCE,
        QUERY
    }
}
