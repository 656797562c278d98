package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.HashSet;
import java.util.Set;

/** Finds the columns of a record that hold an {@code Entity}, whether or not that is a {@code @Relation}. */
public final class EntityColumns {
    private EntityColumns() {}

    public static Column[] of(RecordFactory<?> record) {
        Set<String> paths = new HashSet<>();
        addPaths(record.fields(), "", paths);
        return record.columns().stream()
                .filter(column -> column.scalar() == Scalar.LONG && paths.contains(column.name()))
                .toArray(Column[]::new);
    }

    private static void addPaths(FieldType type, String path, Set<String> paths) {
        if (type instanceof FieldType.Group group) {
            group.fields()
                    .forEach(field -> addPaths(field.type(), (path.isEmpty() ? "" : path + ".") + field.name(), paths));
        } else if (type instanceof FieldType.Array array) {
            addPaths(array.element(), path, paths);
        } else if (type == FieldType.Basic.ENTITY) {
            paths.add(path);
        }
    }
}
