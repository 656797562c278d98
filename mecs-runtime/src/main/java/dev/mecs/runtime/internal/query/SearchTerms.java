package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.IndexedField;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.QueryFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The terms by which a query can be searched or is sorted, and the refusals of every other search. */
final class SearchTerms {
    final @Nullable Term coordinates;
    final List<Column> coordinateColumns;
    final int dimensions;
    final Term[] keys;
    final Parameter.@Nullable Order order;
    final @Nullable ColumnSet sortedBy;

    private final String query;

    // By the number of the key.
    private final Class<?>[] components;
    private final Class<?>[] keyTypes;

    SearchTerms(QueryFactory<?> factory, List<Term> terms) {
        query = factory.type().getSimpleName();
        Term located = null;
        List<Term> indexed = new ArrayList<>();
        for (Term term : terms) {
            if (factory.isSearchedBy(term.access())) {
                if (!term.access().component().coordinates().isEmpty()) located = term;
                if (term.access().component().indexed() != null) indexed.add(term);
            }
        }
        coordinates = located;
        coordinateColumns =
                located == null ? List.of() : located.access().component().coordinates();
        dimensions = coordinateColumns.size();
        keys = indexed.toArray(new Term[0]);
        components = new Class<?>[keys.length];
        keyTypes = new Class<?>[keys.length];
        for (int i = 0; i < keys.length; i++) {
            components[i] = keys[i].access().component().type();
            keyTypes[i] = field(i).type().isPrimitive() ? long.class : field(i).type();
        }
        order = Parameter.Order.among(factory.terms());
        sortedBy = order == null ? null : Term.sortedBy(order, terms);
    }

    IndexedField field(int key) {
        return Objects.requireNonNull(keys[key].access().component().indexed());
    }

    /** Whether the scope's own writers can change what a search finds. */
    boolean areWrittenIn(AccessScope scope) {
        boolean written = (coordinates != null && scope.writes(coordinates.columnSet()))
                || (sortedBy != null && scope.writes(sortedBy));
        for (Term key : keys) {
            written |= scope.writes(key.columnSet());
        }
        return written;
    }

    RuntimeException refuseSphere(int given, float radius) {
        if (coordinates == null) {
            return new IllegalStateException(query + " cannot be searched by place, since it reads no @Coordinates"
                    + " component. Mark the position @Coordinates, and give " + query + " a method that reads it.");
        }
        if (given != dimensions) {
            return new IllegalArgumentException(query + " was searched with " + given + " coordinates, but "
                    + coordinates.access().component().name() + " has " + dimensions + ". Give "
                    + (dimensions == 2 ? "x and y" : "x, y and z") + ", and then the radius.");
        }
        return new IllegalArgumentException(query + " was searched with the radius " + radius
                + ". Give 0 or more, or Float.POSITIVE_INFINITY for no limit.");
    }

    /** The number of a component's key, which must be of that type. */
    int keyOf(@Nullable Class<?> component, Class<?> keyType) {
        for (int i = 0; i < components.length; i++) {
            if (components[i] == component) {
                if (keyTypes[i] != keyType) throw wrongType(i, keyType);
                return i;
            }
        }
        throw notIndexed(component);
    }

    private IllegalArgumentException wrongType(int key, Class<?> given) {
        return new IllegalArgumentException(query + " was searched for " + describe(given) + ", but "
                + keys[key].access().component().name() + "."
                + field(key).column().name() + " is " + describe(keyTypes[key]) + ".");
    }

    private static String describe(Class<?> keyType) {
        return keyType == long.class
                ? "an integer"
                : keyType == Entity.class ? "an Entity" : "a constant of " + keyType.getSimpleName();
    }

    private IllegalArgumentException notIndexed(@Nullable Class<?> component) {
        return new IllegalArgumentException(query + " cannot be searched by "
                + (component == null ? "null" : component.getSimpleName())
                + ". Name a component that has an @Indexed field, or one @Relation, and that " + query
                + " requires through a method or @With.");
    }
}
