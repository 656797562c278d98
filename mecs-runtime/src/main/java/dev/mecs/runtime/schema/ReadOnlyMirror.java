package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.util.List;
import java.util.Optional;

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
}
