package dev.mecs.runtime;

import java.util.List;

/**
 * The components of an entity that is yet to be made, and its children. It is an immutable value, so it may be kept in
 * a {@code static final} field and used on any thread.
 *
 * <pre>{@code
 * static final Prefab GUN = Prefab.of(new Weapon(6));
 * static final Prefab HERO = Prefab.of(new Health(3), new Position(0, 0)).child(GUN);
 *
 * commands.spawn(HERO, new Position(4, 2));
 * }</pre>
 *
 * <p>Spawning copies it, and nothing is inherited afterwards. The compiler turns each prefab file into an enum that
 * implements this interface. An enum of your own may too, by giving its {@link #definition}.
 */
public interface Prefab {
    /** The most levels of entities in one prefab, counting its own. */
    int MAX_DEPTH = 64;

    /** The most entities that one prefab makes. */
    int MAX_ENTITIES = 65_536;

    /**
     * A prefab of these components. Arrays in them are copied.
     *
     * @throws IllegalArgumentException if one is not a record, or a type is given twice
     */
    static Prefab of(Object... components) {
        return PrefabValue.EMPTY.replace(components);
    }

    /** The prefab that this one stands for, which must always be the same. One from {@link #of} gives itself. */
    Prefab definition();

    /**
     * A copy with these components too. Each replaces any of its type.
     *
     * @throws IllegalArgumentException if one is not a record, or a type is given twice
     */
    default Prefab with(Object... components) {
        return PrefabValue.resolve(this).replace(components);
    }

    /**
     * A copy with one more child, which gets a {@link ChildOf} when it is spawned.
     *
     * @throws IllegalArgumentException if the child has a {@code ChildOf}, or the copy would pass {@link #MAX_DEPTH} or
     *     {@link #MAX_ENTITIES}
     */
    default Prefab child(Prefab child) {
        return PrefabValue.resolve(this).add(PrefabValue.resolve(child));
    }

    /** Whether it has a component of that type. Its children's do not count. */
    default boolean has(Class<?> type) {
        return PrefabValue.resolve(this).indexOf(type) >= 0;
    }

    /**
     * Its component of that type.
     *
     * @throws IllegalArgumentException if it has none
     */
    default <T> T get(Class<T> type) {
        PrefabValue value = PrefabValue.resolve(this);
        int index = value.indexOf(type);
        if (index < 0) {
            throw new IllegalArgumentException(this + " has no " + type.getSimpleName() + ". Ask has() first.");
        }
        return type.cast(value.component(index));
    }

    /** Its components, in the order in which their types were first given. */
    default List<Object> components() {
        return PrefabValue.resolve(this).components();
    }

    /** The definitions of its children, in the order in which they are spawned. */
    default List<Prefab> children() {
        return PrefabValue.resolve(this).children();
    }
}
