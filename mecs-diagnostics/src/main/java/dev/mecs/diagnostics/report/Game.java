package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.graph.SystemGraph;
import java.util.List;

/**
 * Describes an {@code @EcsGame} for a report: its types, its methods and the graph of its systems.
 *
 * @param name its canonical name
 * @param label what messages call it
 * @param complete false if a declaration was left out for breaking a rule
 * @param predicted what its clients run ahead, and the types that they predict
 */
public record Game(
        String name,
        String label,
        int ticksPerSecond,
        boolean complete,
        Schema schema,
        SystemGraph graph,
        List<PredictedMember> predicted) {}
