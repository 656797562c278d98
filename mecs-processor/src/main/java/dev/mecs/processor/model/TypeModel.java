package dev.mecs.processor.model;

import java.util.UUID;
import java.util.stream.Stream;

/** A parsed component, message or query: a type that has an id and a generated factory. */
public sealed interface TypeModel permits RecordModel, QueryModel {
    ClassRef type();

    UUID id();

    /** Whether only a view can use it. */
    boolean isOfView();

    /** The type itself, and for a query every component that it names. */
    default Stream<TypeModel> types() {
        return Stream.of(this);
    }

    /** The generated class that describes it to the runtime. */
    ClassRef factory();

    /** A hash of the properties that the checks, order and generated code of its users depend on. */
    long fingerprint();
}
