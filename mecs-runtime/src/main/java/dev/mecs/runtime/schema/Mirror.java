package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewRegistry;
import dev.mecs.runtime.internal.service.Engines;
import java.util.List;
import java.util.OptionalInt;

/**
 * A game's entities, read and changed by schema instead of by class. Singletons belong to {@link Entity#NONE}.
 *
 * <p>A type of another schema, or of the wrong kind, throws {@link IllegalArgumentException} and changes nothing.
 */
public interface Mirror extends ReadOnlyMirror {
    /** A simulation's entities. Changes are edits, as through {@link Simulation#edit}, and recordings replay them. */
    static Mirror of(Simulation simulation) {
        return Engines.schemas(Mirror.Engine.class).mirror(simulation);
    }

    /** A handle to one component of one entity, for reading and writing its fields by name. */
    default ComponentHandle handle(Entity entity, String component) {
        return new ComponentHandle(this, entity, component);
    }

    /** Makes an entity with these components. */
    Entity spawn(List<Value> components);

    /**
     * Adds or replaces a component, and stops its timer. It gives false, with nothing changed, if the entity is dead or
     * a link is refused.
     */
    boolean set(Entity entity, Value component);

    /** Like {@link #set}, with a timer that has that many ticks left. Unlike a game, a tool may give 0. */
    boolean setFor(Entity entity, Value component, int ticks);

    /** Like {@link #set}, but a timer that the component has keeps running. */
    default boolean setKeepingTimer(Entity entity, Value component) {
        OptionalInt left = ticksLeft(entity, component.type());
        return left.isPresent() ? setFor(entity, component, left.getAsInt()) : set(entity, component);
    }

    /** Removes a component, if the entity has it. It gives false if the entity is dead. */
    boolean remove(Entity entity, TypeSchema component);

    /** Destroys an entity. It gives false if it was already dead. */
    boolean destroy(Entity entity);

    /** Queues a message from a player (1 to 64, or 0 for the host) for the next tick. */
    void submit(int player, Value message);

    /** How this package finds its implementation. It is not for tools, and may change in any release. */
    interface Engine {
        /** Implements {@link Schema#of(GameRegistry)}. */
        Schema schema(GameRegistry game);

        /** Implements {@link Schema#of(Snapshot)}. */
        Schema schema(Snapshot snapshot);

        /** Implements {@link Mirror#of}. */
        Mirror mirror(Simulation simulation);

        /** Implements {@link ViewMirror#of}. */
        ViewMirror mirror(View view);

        /** Implements {@link ViewMirror#plainView}. */
        ViewRegistry plainView(GameRegistry game);

        /** Implements {@link SnapshotEditor#of(Snapshot)}. */
        SnapshotEditor editor(Snapshot snapshot);

        /** Implements {@link SnapshotEditor#of(Schema)}. */
        SnapshotEditor editor(Schema schema);
    }
}
