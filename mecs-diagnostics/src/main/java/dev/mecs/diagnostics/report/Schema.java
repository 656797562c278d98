package dev.mecs.diagnostics.report;

import java.util.List;

/**
 * Types, and the methods that use them.
 *
 * @param types every type that a method or query here uses, and perhaps more
 */
public record Schema(List<DeclaredType> types, List<GameMethod> methods) {

    public boolean isEmpty() {
        return types.isEmpty() && methods.isEmpty();
    }
}
