package dev.mecs.diagnostics.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes how a component or message is stored, for a report. Its columns follow each other with no padding.
 *
 * @param valid false if the record broke a rule, so that fields may be missing
 */
public record Layout(List<Field> fields, boolean valid) {
    /**
     * One of the record's own fields.
     *
     * @param type with simple names and capacities, as in {@code int[8]} and {@code String(16)}
     * @param onDestroy of a {@code @Relation}, or null for any other field
     * @param coordinate whether it is one of the {@code @Coordinates}
     * @param indexed whether {@code where} searches it
     */
    public record Field(
            String name,
            String type,
            List<Column> columns,
            @Nullable String onDestroy,
            boolean recipient,
            boolean coordinate,
            boolean indexed,
            boolean sightRadius) {
        public long size() {
            return columns.stream().mapToLong(Column::size).sum();
        }
    }

    /**
     * A run of {@code count} scalars, which take {@code size} bytes in all.
     *
     * @param precision the step to which views get it rounded, or null
     */
    public record Column(
            String path,
            String scalar,
            int count,
            long offset,
            long size,
            @Nullable Float precision,
            boolean angle) {}

    public long size() {
        return fields.stream().mapToLong(Field::size).sum();
    }

    /**
     * The offset of each field. It is computed from the sizes, since a field that is an empty record has no column to
     * take it from.
     */
    public List<Long> offsets() {
        List<Long> offsets = new ArrayList<>();
        long offset = 0;
        for (Field field : fields) {
            offsets.add(offset);
            offset += field.size();
        }
        return offsets;
    }
}
