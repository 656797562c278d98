package dev.mecs.runtime.spi;

/**
 * The field of a component by which {@code where} finds entities.
 *
 * @param type an integer's primitive class, the enum, or {@code Entity}
 */
public record IndexedField(Column column, Class<?> type) {}
