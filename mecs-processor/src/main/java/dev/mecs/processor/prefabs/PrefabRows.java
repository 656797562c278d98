package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.text.JsonFile;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.diagnostics.text.TextPosition;
import dev.mecs.processor.assets.Assets;
import dev.mecs.processor.model.ClassRef;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads one enum's rows of an asset database. Each holds what a prefab file has under one name. */
public final class PrefabRows implements PrefabOrigin {
    private final ClassRef type;
    private final Map<String, Location> locations;

    private PrefabRows(ClassRef type, List<Assets.PrefabRow> rows) {
        this.type = type;
        locations = rows.stream().collect(Collectors.toMap(Assets.PrefabRow::name, Assets.PrefabRow::location));
    }

    public static PrefabSource read(ClassRef type, List<Assets.PrefabRow> rows, Consumer<Diagnostic> reporter) {
        PrefabSource source = new PrefabSource(new PrefabRows(type, rows), reporter);
        source.read(type, () -> rows.forEach(row -> source.add(row.name(), definition(source, row))));
        return source;
    }

    /** A row that is no JSON still gives its constant, so that code which names it adds no error. */
    private static JsonValue definition(PrefabSource source, Assets.PrefabRow row) {
        JsonValue[] definition = {JsonFile.readObject("{}")};
        source.enter(row.name());
        source.attempt(() -> definition[0] = JsonFile.readObject(row.definition()));
        return definition[0];
    }

    @Override
    public String nameOf(String prefab) {
        return type.simpleName() + "." + prefab;
    }

    @Override
    public Location locate(String prefab, TextPosition position) {
        return Objects.requireNonNull(locations.get(prefab));
    }

    @Override
    public String noun() {
        return "enum";
    }

    @Override
    public String example() {
        return "A definition looks like { \"Health\": { \"points\": 5 } }.";
    }

    @Override
    public String moveTo(String packageName) {
        return packageName.isEmpty()
                ? "Leave the database's package empty"
                : "Name the enum " + packageName + "." + type.simpleName();
    }
}
