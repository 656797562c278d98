package dev.mecs.diagnostics.graph;

/**
 * A component or a derived resource.
 *
 * @param id its canonical name
 * @param name what messages call it
 */
public record DataType(String id, String name, boolean resource) {}
