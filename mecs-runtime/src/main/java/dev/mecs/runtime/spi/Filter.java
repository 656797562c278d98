package dev.mecs.runtime.spi;

import java.util.List;

/** The {@code @With}, {@code @Without} and {@code @WithAny} of a method or a query. An empty list asks nothing. */
public record Filter(
        List<ComponentFactory<?>> with, List<ComponentFactory<?>> without, List<ComponentFactory<?>> withAny) {
    public static final Filter NONE = new Filter(List.of(), List.of(), List.of());

    public boolean isEmpty() {
        return with.isEmpty() && without.isEmpty() && withAny.isEmpty();
    }
}
