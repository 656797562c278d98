package dev.mecs.runtime.spi;

import dev.mecs.annotations.OnDestroy;

/** A component's {@code @Relation} field. */
public record RelationField(Column column, OnDestroy onDestroy) {}
