package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.diagnostics.assets.Sqlite;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.RejectedException;
import dev.mecs.processor.parse.UnresolvedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an asset database, and gives the classes that its rows declare. They come in three stages: records and enums,
 * then queries, which need the records' accessors, then methods, which need both. Prefabs are handed over as text.
 */
public final class Assets {
    private static final String DRIVER = "org.sqlite.JDBC";
    private static final String PREFABS = "mecs_prefabs";

    private final Declarations declarations;
    private final RowErrors errors;
    private final Map<String, List<Row>> tables;
    private final Map<Row, ClassRef> data = new LinkedHashMap<>();
    private final Map<Row, ClassRef> queries = new LinkedHashMap<>();
    private final Map<ClassRef, Positions<PrefabRow>> prefabs = new LinkedHashMap<>();
    private final Set<ClassRef> prefabFiles;
    private final Set<String> refused = new HashSet<>();
    private final String defaultPackage;
    private Stage stage = Stage.DATA;
    private @Nullable AssetException failure;

    /** What is written next. */
    public enum Stage {
        DATA,
        QUERIES,
        SYSTEMS,
        DONE
    }

    /** A row of {@code mecs_prefabs}, whose name and JSON are not checked yet. */
    public record PrefabRow(String name, String definition, Location location) {}

    /**
     * Reads the file. One that cannot be read is reported, and declares nothing.
     *
     * @param prefabFiles the enums of the compilation's prefab files, whose names no row may take
     */
    public Assets(String path, Set<ClassRef> prefabFiles, Declarations declarations, Consumer<Diagnostic> reporter) {
        this.prefabFiles = prefabFiles;
        this.declarations = declarations;
        Path file = Path.of(Row.strip(path).replace("\0", "")).toAbsolutePath();
        errors = new RowErrors(file, declarations, reporter);
        Map<String, List<Row>> read = load(file);
        Optional<String> packageName = read.getOrDefault("mecs_database", List.of()).stream()
                .findFirst()
                .flatMap(row -> errors.attempt(row, () -> Identifiers.packageName(row.text("package"))));
        tables = packageName.isPresent() ? read : Map.of();
        defaultPackage = packageName.orElse("");
        declareTypes();
    }

    private Map<String, List<Row>> load(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new AssetException(
                        "There is no asset database at " + AssetException.printable(file.toString(), 4096) + ".",
                        "Give -Amecs.assets the absolute path of a file that mecs.jar assets init made.");
            }
            Class.forName(DRIVER);
            return Sqlite.read(file);
        } catch (ClassNotFoundException e) {
            failure = new AssetException(
                    "Reading an asset database needs sqlite-jdbc, which is not on the annotation processor path.",
                    "Add org.xerial:sqlite-jdbc there, beside mecs-processor.");
        } catch (IOException | LinkageError e) {
            failure = new AssetException(
                    "The asset database cannot be read: " + AssetException.printable(e.toString(), 4096) + ".",
                    "Check the file's permissions, and that sqlite-jdbc can unpack itself into the temporary folder.");
        } catch (AssetException e) {
            failure = e;
        }
        errors.report(failure);
        return Map.of();
    }

    private List<Row> rows(String table) {
        return tables.getOrDefault(table, List.of());
    }

    private void declareTypes() {
        Map<String, Row> known = new HashMap<>();
        for (String table : List.of("mecs_components", "mecs_messages", "mecs_constants", "mecs_queries")) {
            for (Row row : rows(table)) {
                errors.attempt(row, () -> declare(row, known))
                        .ifPresent(type -> (table.equals("mecs_queries") ? queries : data).put(row, type));
            }
        }
        for (Row row : rows(PREFABS)) {
            errors.attempt(row, () -> declare(row, known)).ifPresent(type -> prefabs.put(type, new Positions<>(type)));
        }
        TypeNames names = new TypeNames(declarations, defaultPackage, refused);
        prefabs.keySet().forEach(names::addRowType);
        rows(PREFABS).forEach(row -> errors.attempt(row, () -> addPrefab(names, row)));
    }

    private PrefabRow addPrefab(TypeNames names, Row row) {
        // An enum whose name was refused has been reported, on its first row.
        Positions<PrefabRow> constants = names.findAmong(row.text("enum"), prefabs::containsKey)
                .map(prefabs::get)
                .orElseThrow(RejectedException::new);
        String definition =
                errors.attempt(row, () -> row.verbatim("definition")).orElse("{}");
        return constants.add(row, row.text("name"), new PrefabRow(row.text("name"), definition, errors.locate(row)));
    }

    /** The rows of each enum of prefabs, in order. */
    public Map<ClassRef, List<PrefabRow>> prefabs() {
        Map<ClassRef, List<PrefabRow>> rows = new LinkedHashMap<>();
        prefabs.forEach((type, constants) -> rows.put(type, constants.inOrder()));
        return rows;
    }

    private ClassRef declare(Row row, Map<String, Row> known) {
        boolean constant = row.table().equals("mecs_constants") || row.table().equals(PREFABS);
        String name = row.text(constant ? "enum" : "name");
        String key = name.toLowerCase(Locale.ROOT);
        if (!refused.add(key) && constant) throw new RejectedException();
        ClassRef type = Identifiers.type(name, defaultPackage);
        if (declarations.own().contains(type.canonicalName()) || prefabFiles.contains(type)) {
            throw new AssetException(
                    Code.MECS009,
                    type.canonicalName() + " is declared both by a row and "
                            + (prefabFiles.contains(type) ? "by a prefab file." : "in Java."),
                    "Rename or delete one of them.");
        }
        refused.remove(key);
        Row duplicate = known.putIfAbsent(type.canonicalName().toLowerCase(Locale.ROOT), row);
        if (duplicate != null && duplicate.table().equals(row.table()) && constant) throw new RejectedException();
        if (duplicate != null) {
            refused.add(key);
            throw new AssetException(
                    Code.MECS009,
                    type.simpleName() + " is also declared by row " + duplicate.number() + " of " + duplicate.table()
                            + ".",
                    "Rename or delete one of them. Letter case does not tell names apart.");
        }
        errors.note(type, "", row);
        return type;
    }

    /** Why the whole file could not be read, if so. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure).map(AssetException::getMessage);
    }

    /**
     * While a stage remains, returns a class name in the database's package, under which another round can be
     * requested.
     */
    public Optional<ClassRef> unfinished() {
        return stage == Stage.DONE ? Optional.empty() : Optional.of(new ClassRef(defaultPackage, List.of("Assets")));
    }

    /**
     * The classes of a stage, the first time that it is asked for.
     *
     * @throws UnresolvedException if a row names a type that a later round may bring
     */
    public List<RowClass> classes(Stage wanted) {
        if (wanted != stage) return List.of();
        TypeNames names = new TypeNames(declarations, defaultPackage, refused);
        Stream.concat(data.values().stream(), queries.values().stream()).forEach(names::addRowType);
        List<RowClass> classes = switch (stage) {
            case DATA -> new DataRows(names, errors).read(data, rows("mecs_fields"), rows("mecs_constants"));
            case QUERIES ->
                queries.entrySet().stream()
                        .map(query -> query(names, query.getKey(), query.getValue()))
                        .toList();
            default ->
                new MethodRows(names, declarations, errors)
                        .read(MethodRows.TABLES.stream()
                                .flatMap(table -> rows(table).stream())
                                .toList());
        };
        stage = stage == Stage.DATA ? Stage.QUERIES : stage == Stage.QUERIES ? Stage.SYSTEMS : Stage.DONE;
        return classes;
    }

    /** A bad row still gives an interface, so that code which names it adds no error. */
    private RowClass query(TypeNames names, Row row, ClassRef type) {
        return errors.attempt(row, () -> {
                    SignatureRow signature = new SignatureRow(names, declarations, row, type.packageName());
                    List<RowClass.Member> terms = new ArrayList<>(List.of(signature.entity()));
                    signature.accesses().forEach(term -> terms.add(term.member()));
                    List<RowClass.Marker> markers = new ArrayList<>(signature.filters());
                    markers.add(0, AssetAnnotations.identified("Query", row, Map.of()));
                    signature.order().ifPresent(markers::add);
                    return new RowClass(type, RowClass.Form.QUERY, markers, row.text("description"), terms, null);
                })
                .orElseGet(() -> {
                    declarations.exclude(type);
                    return new RowClass(
                            type, RowClass.Form.QUERY, List.of(new RowClass.Marker("Query")), "", List.of(), null);
                });
    }

    /** Moves an error from the classes that were generated to the rows that they stand for. */
    public Diagnostic relocate(Diagnostic error) {
        return errors.relocate(error);
    }
}
