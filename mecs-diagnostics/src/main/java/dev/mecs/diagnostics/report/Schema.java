package dev.mecs.diagnostics.report;

import java.util.List;

/**
 * The types, methods and prefabs of one game or view in a report.
 *
 * @param types every type that a method or query here uses, and perhaps more
 */
public record Schema(List<DeclaredType> types, List<GameMethod> methods, List<DeclaredPrefab> prefabs) {
    public boolean isEmpty() {
        return types.isEmpty() && methods.isEmpty() && prefabs.isEmpty();
    }
}
