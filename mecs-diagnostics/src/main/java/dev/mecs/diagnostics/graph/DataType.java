package dev.mecs.diagnostics.graph;

/**
 * A component or derived resource that systems read or write, and that therefore orders them.
 *
 * @param id its canonical name
 * @param name what messages call it
 */
public record DataType(String id, String name, boolean resource) {}
