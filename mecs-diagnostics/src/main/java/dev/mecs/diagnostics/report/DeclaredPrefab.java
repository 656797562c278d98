package dev.mecs.diagnostics.report;

import java.util.List;

/**
 * Describes a prefab from a file for a report, with all that it inherits.
 *
 * @param name canonical, as in {@code demo.Foes.GOBLIN}
 * @param label without the package
 * @param entities how many a spawn makes, counting the root
 */
public record DeclaredPrefab(String name, String label, List<Part> components, int entities) {
    /**
     * A component of the root.
     *
     * @param type its canonical name
     * @param values the fields that are given, as text for people
     */
    public record Part(String type, String values) {}
}
