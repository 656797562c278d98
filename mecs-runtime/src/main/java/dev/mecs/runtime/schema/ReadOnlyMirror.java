package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Entities, read by schema instead of by class. Singletons belong to {@link Entity#NONE}. */
public interface ReadOnlyMirror {
    /** The types. */
    Schema schema();

    /** The entities that have all these components. With no arguments, every entity. */
    List<Entity> with(TypeSchema... components);

    /** The entity's components. A dead entity has none. */
    List<Value> components(Entity entity);

    /** The entity's component, or nothing if the entity is dead or lacks it. */
    Optional<Value> find(Entity entity, TypeSchema component);

    /**
     * The systems phases that the component's timer has left, or nothing if it has none. With 0 the next tick ends it.
     */
    OptionalInt ticksLeft(Entity entity, TypeSchema component);
}
