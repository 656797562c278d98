package dev.mecs.runtime;

import dev.mecs.runtime.internal.prefab.EncodingCache;
import dev.mecs.runtime.internal.prefab.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value behind every {@link Prefab}. No array of its components is ever shared with a caller. */
final class PrefabValue extends EncodingCache implements Prefab {
    static final PrefabValue EMPTY = new PrefabValue(new Object[0], new PrefabValue[0], 1, 1);

    private static final int MAX_INDIRECTIONS = 100;

    private final Object[] components;
    private final PrefabValue[] children;
    private final int depth;
    private final int entities;

    private PrefabValue(Object[] components, PrefabValue[] children, int depth, int entities) {
        this.components = components;
        this.children = children;
        this.depth = depth;
        this.entities = entities;
    }

    static PrefabValue resolve(@Nullable Prefab prefab) {
        Prefab next = prefab;
        for (int steps = 0; next != null && steps < MAX_INDIRECTIONS; steps++) {
            if (next instanceof PrefabValue value) return value;
            next = next.definition();
        }
        throw new IllegalArgumentException(
                prefab == null
                        ? "A prefab is null. A static field must be declared before the fields that use it."
                        : "The definition() of " + prefab + " must lead to a prefab from Prefab.of.");
    }

    PrefabValue replace(@Nullable Object @Nullable [] given) {
        if (given == null) {
            throw new IllegalArgumentException("The list of components is null.");
        }
        Object[] all = Arrays.copyOf(components, components.length + given.length);
        boolean[] replaced = new boolean[components.length];
        int count = components.length;
        for (Object each : given) {
            Record component = checked(each);
            int index = indexOf(all, count, component.getClass());
            if (index >= components.length || (index >= 0 && replaced[index])) {
                throw new IllegalArgumentException(component.getClass().getSimpleName()
                        + " is given twice, but an entity has one component of a type. Leave one out.");
            }
            if (index >= 0) replaced[index] = true;
            all[index >= 0 ? index : count++] = Records.copy(component);
        }
        return given.length == 0 ? this : new PrefabValue(Arrays.copyOf(all, count), children, depth, entities);
    }

    private static Record checked(@Nullable Object component) {
        if (component instanceof Prefab) {
            throw new IllegalArgumentException(
                    component + " is a prefab, not a component. Add to it with its with(), or nest it with child().");
        }
        if (component instanceof Record record) {
            return record;
        }
        throw new IllegalArgumentException("A prefab's component is "
                + (component == null ? "null" : "a " + component.getClass().getSimpleName())
                + ". Give a record, as in new Position(0, 0).");
    }

    PrefabValue add(PrefabValue child) {
        if (child.indexOf(ChildOf.class) >= 0) {
            throw new IllegalArgumentException(
                    "The child has a ChildOf, but its parent is the prefab that holds it. Leave that out.");
        }
        if (child.depth == MAX_DEPTH || entities + child.entities > MAX_ENTITIES) {
            throw new IllegalArgumentException("A prefab has at most " + MAX_DEPTH + " levels and " + MAX_ENTITIES
                    + " entities. Spawn the rest apart, with a ChildOf.");
        }
        PrefabValue[] all = Arrays.copyOf(children, children.length + 1);
        all[children.length] = child;
        return new PrefabValue(components, all, Math.max(depth, child.depth + 1), entities + child.entities);
    }

    int indexOf(Class<?> type) {
        return indexOf(components, components.length, type);
    }

    private static int indexOf(Object[] components, int count, Class<?> type) {
        for (int i = 0; i < count; i++) {
            if (components[i].getClass() == type) return i;
        }
        return -1;
    }

    Object component(int index) {
        return Records.copy(components[index]);
    }

    @Override
    public Prefab definition() {
        return this;
    }

    @Override
    public List<Object> components() {
        List<Object> copies = new ArrayList<>(components.length);
        for (Object component : components) {
            copies.add(Records.copy(component));
        }
        return List.copyOf(copies);
    }

    @Override
    public List<Prefab> children() {
        return List.of((Prefab[]) children);
    }

    /** The order of components does not count, and arrays are compared by their elements. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PrefabValue that
                && components.length == that.components.length
                && Arrays.stream(components).allMatch(that::holds)
                && Arrays.equals(children, that.children);
    }

    private boolean holds(Object component) {
        int index = indexOf(component.getClass());
        return index >= 0 && Records.equal(component, components[index]);
    }

    /** It only counts the components. An enum's hash code differs from run to run, and an obfuscator renames types. */
    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(children) + components.length;
    }

    @Override
    public String toString() {
        return Stream.concat(
                        Arrays.stream(components)
                                .map(component -> component.getClass().getSimpleName()),
                        Arrays.stream(children).map(PrefabValue::toString))
                .collect(Collectors.joining(", ", "Prefab[", "]"));
    }
}
