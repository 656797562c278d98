package dev.mecs.processor.model;

import java.util.UUID;

/** A component, message or query. */
public sealed interface TypeModel permits RecordModel, QueryModel {
    ClassRef type();

    UUID id();

    /** Whether only a view can use it. */
    boolean isOfView();

    /** The generated class that describes it to the runtime. */
    ClassRef factory();

    /** A hash of what the methods that use it were checked, ordered and generated against. */
    long fingerprint();
}
