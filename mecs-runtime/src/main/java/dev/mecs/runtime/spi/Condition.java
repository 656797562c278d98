package dev.mecs.runtime.spi;

import java.util.List;

/**
 * A {@code @When}. It goes by names, so that a library's method still fits after the enum's constants were reordered.
 *
 * @param field the name of the singleton's enum field
 * @param constants the names of the constants in which the method runs
 */
public record Condition(ComponentFactory<?> singleton, String field, List<String> constants) {}
