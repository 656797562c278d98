package dev.mecs.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of a game method's parameter, or of a query method's result. The cases have the same names as those of
 * the runtime's {@code spi.Parameter}.
 */
public sealed interface Argument {
    /** Whether game code gets a record as its reader, its writer or a copy. */
    enum Form {
        READER,
        WRITER,
        VALUE
    }

    /**
     * A component.
     *
     * @param snap the snap distance if it is {@code @Interpolated}
     * @param seenSnap the snap distance if it is {@code @AsSeen}
     */
    record Access(
            RecordModel component,
            Form form,
            boolean maybe,
            boolean previous,
            boolean fromParent,
            @Nullable Float snap,
            boolean confirmed,
            @Nullable Float seenSnap)
            implements Argument {
        public boolean writes() {
            return form == Form.WRITER;
        }

        public boolean singleton() {
            return component.isSingleton();
        }

        public boolean isAsSeen() {
            return seenSnap != null;
        }

        /** Whether only a view system can read it so. */
        public boolean isOfFrame() {
            return snap != null || confirmed;
        }

        /** Whether an entity matches only if it has the component. */
        public boolean required() {
            return !singleton() && !maybe && !fromParent;
        }
    }

    /** The message that an interpreter handles, or the last value that an {@code @OnRemoved} observer gets. */
    record Payload(RecordModel record, Form form) implements Argument {}

    /** An {@code EntityQuery}. */
    record Lookup(QueryModel query) implements Argument {}

    /** An object of one of the game's own classes, which outlives the call. */
    sealed interface HeapData extends Argument {
        ClassRef type();
    }

    /** A {@code @Resource}. */
    record Shared(ClassRef type) implements HeapData {}

    /** A derived resource that the method {@code @Builds}. */
    record Built(ClassRef type) implements HeapData {}

    /** A {@code @Scratch} object. */
    record Buffer(ClassRef type) implements HeapData {}

    /** An argument that its type alone describes. The constants have the same names as the runtime's. */
    enum Service implements Argument {
        ENTITY("Entity"),
        TICK("Tick"),
        RNG("Rng"),
        PREDICTABLE_RNG("Rng"),
        COMMANDS("Commands"),
        LIBRARY("EntityLibrary"),
        SENDER("Sender"),
        REMOVAL_CAUSE("RemovalCause"),
        FRAME("Frame"),
        VIEW_INPUT("ViewInput");

        private final String simpleName;

        Service(String simpleName) {
            this.simpleName = simpleName;
        }

        /** Whether only views may take it. */
        public boolean isOfView() {
            return this == REMOVAL_CAUSE || isResource();
        }

        /** Whether the runtime supplies it as a resource. */
        public boolean isResource() {
            return this == FRAME || this == VIEW_INPUT;
        }

        public ClassRef type() {
            return new ClassRef(ClassRef.API, List.of(simpleName));
        }
    }
}
