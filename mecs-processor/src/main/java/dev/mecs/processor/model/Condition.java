package dev.mecs.processor.model;

import java.util.Collections;
import java.util.List;

/**
 * A parsed {@code @When}.
 *
 * @param field the name of the singleton's enum field
 * @param constants the names of the constants in which the method runs
 */
public record Condition(RecordModel singleton, String field, List<String> constants) {
    /** Whether the two can never hold at once. */
    public boolean excludes(Condition other) {
        return singleton.sameType(other.singleton) && Collections.disjoint(constants, other.constants);
    }
}
