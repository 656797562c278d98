package dev.mecs.diagnostics.report;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Describes a system, step, interpreter, observer or start-up method for a report.
 *
 * @param name its canonical name
 * @param label what messages call it
 * @param schedule null unless it is a system or step
 * @param conditions its {@code @When} annotations, with those of its class
 * @param orderBy its {@code @OrderBy} in words, or null
 * @param services the simple names of the runtime's types that it takes, such as {@code Commands}
 */
public record GameMethod(
        String name,
        String label,
        UUID id,
        Role role,
        @Nullable Schedule schedule,
        List<Condition> conditions,
        @Nullable String orderBy,
        List<Use> uses,
        List<String> services) {
    /** What makes it run. */
    public enum Role {
        STARTUP,
        INTERPRETER,
        ON_ADDED,
        ON_CHANGED,
        ON_REMOVED,
        SYSTEM,
        VIEW_SYSTEM
    }

    /**
     * The states in which a method runs.
     *
     * @param type the canonical name of the singleton
     */
    public record Condition(String type, List<String> constants) {}

    /**
     * When a system runs.
     *
     * @param system the id of its node in the graph, which a class's steps share
     * @param step null for a system of one method
     */
    public record Schedule(String system, @Nullable Integer step, boolean perEntity, int every, int offset) {}
}
