package dev.mecs.diagnostics.report;

import org.jspecify.annotations.Nullable;

/**
 * Describes a method that clients run ahead, or a type that they predict, for a report.
 *
 * @param name its canonical name
 * @param label what messages call it
 * @param system the id of its node in the graph, or null unless it is a system or a step
 * @param reason why it is predicted, such as "Forces.run writes Velocity"
 */
public record PredictedMember(
        String name,
        String label,
        boolean isMethod,
        @Nullable String system,
        String reason) {}
