package dev.mecs.processor.assets;

import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.RowClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds the annotations for the columns that several tables of an asset database share. */
final class AssetAnnotations {
    private AssetAnnotations() {}

    /** An annotation with the row's id, and with those of the other values that are not false. */
    static RowClass.Marker identified(String name, Row row, Map<String, Object> others) {
        Map<String, Object> values = new HashMap<>(others);
        values.values().removeIf(Boolean.FALSE::equals);
        if (!row.text("id").isEmpty()) values.put("id", row.text("id"));
        return new RowClass.Marker(name, values);
    }

    static List<RowClass.Marker> formerly(Row row) {
        List<String> names = row.list("formerly");
        names.forEach(Identifiers::path);
        return names.isEmpty() ? List.of() : List.of(new RowClass.Marker("Formerly", Map.of("value", names)));
    }
}
