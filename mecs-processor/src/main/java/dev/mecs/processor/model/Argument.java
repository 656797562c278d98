package dev.mecs.processor.model;

import java.util.List;

/** What a game method takes, or a query method returns. */
public sealed interface Argument {
    /** How a record is handed over. */
    enum Form {
        READER,
        WRITER,
        VALUE
    }

    /** A component. */
    record Access(RecordModel component, Form form, boolean maybe, boolean previous, boolean fromParent)
            implements Argument {
        public boolean writes() {
            return form == Form.WRITER;
        }

        public boolean singleton() {
            return component.kind() == RecordModel.Kind.SINGLETON;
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

    /** A {@code @Resource}. */
    record Shared(ClassRef type) implements Argument {}

    /** A derived resource that the method {@code @Builds}. */
    record Built(ClassRef type) implements Argument {}

    /** A {@code @Scratch} object. */
    record Buffer(ClassRef type) implements Argument {}

    /** An argument that its type alone describes, by the names of the runtime's enum. */
    enum Service implements Argument {
        ENTITY("Entity"),
        TICK("Tick"),
        RNG("Rng"),
        COMMANDS("Commands"),
        LIBRARY("EntityLibrary"),
        SENDER("Sender");

        private final String simpleName;

        Service(String simpleName) {
            this.simpleName = simpleName;
        }

        public ClassRef type() {
            return new ClassRef(ClassRef.API, List.of(simpleName));
        }
    }
}
