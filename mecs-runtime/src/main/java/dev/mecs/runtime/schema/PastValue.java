package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.util.Optional;

/**
 * What an entity had of a component before it changed. That holds for its tick, and for the earlier ones back to the
 * entity's next older past value. Ticks after its newest one have the present value.
 *
 * @param entity it may have been destroyed since
 * @param ticksAgo how many ticks before the snapshot's, from 1 to the length of the component's history
 * @param value empty if the entity lacked the component, or did not exist
 */
public record PastValue(Entity entity, int ticksAgo, TypeSchema type, Optional<Value> value) {
    /**
     * Checks that the value is of the type.
     *
     * @throws IllegalArgumentException if it is not
     */
    public PastValue {
        if (value.isPresent() && !value.get().type().equals(type)) {
            throw new IllegalArgumentException("A past " + type.simpleName() + " cannot hold " + value.get() + ".");
        }
    }
}
