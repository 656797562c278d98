package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.util.NoSuchElementException;

/** One component of one entity. It holds no value, so it always shows the present one and may be kept. */
public final class ComponentHandle {
    private final Mirror mirror;
    private final Entity entity;
    // A name and not a type, since a reload may change the type.
    private final String component;

    ComponentHandle(Mirror mirror, Entity entity, String component) {
        this.mirror = mirror;
        this.entity = entity;
        this.component = component;
        type(); // Refuses an unknown name at once.
    }

    /** The entity, or {@link Entity#NONE} for a singleton. */
    public Entity entity() {
        return entity;
    }

    /** The component's type. */
    public TypeSchema type() {
        return mirror.schema().type(component);
    }

    /**
     * A field's value.
     *
     * @throws NoSuchElementException if the entity is dead or lacks the component
     */
    public Object get(String field) {
        return value().get(field);
    }

    /**
     * Sets a field. The component's timer, if it has one, keeps running.
     *
     * @throws NoSuchElementException if the entity is dead or lacks the component
     * @throws IllegalArgumentException if the value does not fit, or is a link that is refused
     */
    public void set(String field, Object value) {
        if (!mirror.setKeepingTimer(entity, value().with(field, value))) {
            throw new IllegalArgumentException("The " + type().simpleName() + " of " + entity
                    + " would link to a dead entity, or make it its own ancestor.");
        }
    }

    private Value value() {
        TypeSchema type = type();
        return mirror.find(entity, type)
                .orElseThrow(
                        () -> new NoSuchElementException(entity + " is dead or has no " + type.simpleName() + "."));
    }
}
