package dev.mecs.runtime.spi;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a game method takes, or a query method returns. */
public sealed interface Parameter {
    /** A query's terms, or else the parameter itself. */
    default List<Parameter> parts() {
        return this instanceof Lookup lookup ? lookup.query().terms() : List.of(this);
    }

    /**
     * A reader, a writer or a component by value.
     *
     * @param snap the snap distance if it is {@code @Interpolated}
     * @param seenSnap the snap distance if it is {@code @AsSeen}
     */
    record Access(
            ComponentFactory<?> component,
            boolean writes,
            boolean maybe,
            boolean previous,
            boolean fromParent,
            @Nullable Float snap,
            boolean confirmed,
            @Nullable Float seenSnap)
            implements Parameter {
        public static Access read(ComponentFactory<?> component) {
            return new Access(component, false, false, false, false, null, false, null);
        }

        public static Access write(ComponentFactory<?> component) {
            return new Access(component, true, false, false, false, null, false, null);
        }

        public Access asMaybe() {
            return new Access(component, writes, true, previous, fromParent, snap, confirmed, seenSnap);
        }

        public Access asPrevious() {
            return new Access(component, writes, maybe, true, fromParent, snap, confirmed, seenSnap);
        }

        public Access asFromParent() {
            return new Access(component, writes, maybe, previous, true, snap, confirmed, seenSnap);
        }

        public Access asInterpolated(float distance) {
            return new Access(component, writes, maybe, previous, fromParent, distance, confirmed, seenSnap);
        }

        public Access asConfirmed() {
            return new Access(component, writes, maybe, previous, fromParent, snap, true, seenSnap);
        }

        public Access asSeen(float distance) {
            return new Access(component, writes, maybe, previous, fromParent, snap, confirmed, distance);
        }

        public boolean isAsSeen() {
            return seenSnap != null;
        }

        /** Whether the component is the visited entity's own. */
        public boolean own() {
            return !fromParent && !component.singleton();
        }

        /** Whether an entity matches only if it has the component. */
        public boolean required() {
            return own() && !maybe;
        }
    }

    /**
     * An {@code @OrderBy}. It comes after all that game code is handed.
     *
     * @param term the position of the {@link Access} to sort by, or -1 to sort by entity index
     * @param field the name of the column
     * @param type a primitive class, {@code Enum} or {@code Entity}
     */
    record Order(int term, String field, Class<?> type, boolean descending) implements Parameter {
        /** In words, given the list that it is part of. */
        String describe(List<Parameter> parameters) {
            String by = term < 0
                    ? "entity index"
                    : ((Access) parameters.get(term)).component().name() + "." + field;
            return "in order of " + by + (descending ? ", descending" : "");
        }

        public static @Nullable Order among(List<Parameter> parameters) {
            for (Parameter parameter : parameters) {
                if (parameter instanceof Order order) return order;
            }
            return null;
        }
    }

    /** The message that an interpreter handles, or the last value that an {@code @OnRemoved} observer gets. */
    record Payload(RecordFactory<?> factory) implements Parameter {}

    /** An {@code EntityQuery}. */
    record Lookup(QueryFactory<?> query) implements Parameter {}

    /** A {@code @Resource}, fixed or derived, or a view's {@code Frame} or {@code ViewInput}. */
    record Shared(Class<?> type) implements Parameter {}

    /** The derived resource that the method {@code @Builds}. */
    record Built(Class<?> type, Supplier<?> constructor) implements Parameter {}

    /** A {@code @Scratch} object. */
    record Buffer(Supplier<?> constructor) implements Parameter {}

    /** A parameter that its type alone describes. */
    enum Service implements Parameter {
        ENTITY,
        TICK,
        RNG,
        PREDICTABLE_RNG,
        COMMANDS,
        LIBRARY,
        SENDER,
        REMOVAL_CAUSE
    }
}
