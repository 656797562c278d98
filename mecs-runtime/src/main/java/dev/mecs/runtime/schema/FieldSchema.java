package dev.mecs.runtime.schema;

/** A field of a component, a message or a nested record. */
public record FieldSchema(String name, FieldType type) {}
