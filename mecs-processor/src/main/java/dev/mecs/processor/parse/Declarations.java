package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Reads each component, message, query and module once, whether this compilation has its source or only its class file.
 * It keeps models and names, never elements, since those go stale between rounds.
 */
public final class Declarations {
    private final Elements elements;
    private final Types types;
    private final Predicate<TypeElement> hasSource;
    private final Predicate<ExecutableElement> writtenOut;
    private final Consumer<Diagnostic> errors;
    private final Function<QueryModel, Optional<Diagnostic>> queryRules;
    private final UnaryOperator<ModuleModel> moduleRules;
    private final Set<String> sources = new HashSet<>();
    private final Set<String> own = new HashSet<>();
    private final Set<String> recalled = new HashSet<>();
    private final Set<String> retired = new HashSet<>();

    private final Map<String, Optional<RecordModel>> records = new HashMap<>();
    private final Map<String, Optional<QueryModel>> queries = new HashMap<>();
    private final Map<String, Optional<ModuleModel>> modules = new HashMap<>();
    private final Set<String> barred = new HashSet<>();
    private final Set<String> unprocessedPackages = new HashSet<>();
    private boolean waiting = true;

    /** The annotated classes that a round brought, by canonical name. */
    public record Found(List<String> records, List<String> queries, List<String> modules, List<String> games) {}

    /** The rules are applied as each model is read, so that whatever uses it never sees the parts that broke one. */
    public Declarations(
            Elements elements,
            Types types,
            Predicate<TypeElement> hasSource,
            Predicate<ExecutableElement> writtenOut,
            Consumer<Diagnostic> errors,
            Function<QueryModel, Optional<Diagnostic>> queryRules,
            UnaryOperator<ModuleModel> moduleRules) {
        this.queryRules = queryRules;
        this.moduleRules = moduleRules;
        this.elements = elements;
        this.types = types;
        this.hasSource = hasSource;
        this.writtenOut = writtenOut;
        this.errors = errors;
    }

    /** Notes a round's classes, and reports annotations that stand where they mean nothing. */
    public Found discover(Set<? extends Element> roots) {
        List<TypeElement> all = ElementFilter.typesIn(roots).stream()
                .flatMap(Mirrors::typesWithin)
                .toList();
        for (TypeElement type : all) {
            String name = type.getQualifiedName().toString();
            retired.remove(name);
            recalled.remove(name);
            // Gradle names unchanged class files among the roots.
            if (hasSource.test(type)) {
                sources.add(name);
                StrayMarks.check(type, errors);
            }
        }
        return sort(all);
    }

    /** Takes on classes that an earlier compilation left in the output, unless this one has them already. */
    public Found recall(List<String> names) {
        List<String> others = names.stream().filter(name -> !own.contains(name)).toList();
        recalled.addAll(others);
        others.forEach(retired::remove);
        return sort(others.stream().map(this::element).toList());
    }

    /** Passes over class files that rows once gave, unless those rows give them again. */
    public void retire(List<String> names) {
        names.stream().filter(name -> !isSource(name)).forEach(retired::add);
    }

    private Found sort(List<TypeElement> classes) {
        Found found = new Found(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (TypeElement type : classes) {
            String name = type.getQualifiedName().toString();
            own.add(name);
            if (Mirrors.isData(type)) {
                found.records().add(name);
            } else if (Mark.QUERY.isOn(type)) {
                found.queries().add(name);
            }
            boolean root = !Mark.on(type, Mark.ROOTS).isEmpty();
            if (ModuleParser.holdsMethods(type) || root) {
                found.modules().add(name);
            }
            if (root) found.games().add(name);
        }
        return found;
    }

    public boolean isRecalled(String canonicalName) {
        return recalled.contains(canonicalName);
    }

    /** The canonical names of the classes for which this compilation generates code. */
    public Set<String> own() {
        return Collections.unmodifiableSet(own);
    }

    /** The classes of a package at any depth, from source and class files. */
    public List<TypeElement> typesIn(String packageName) {
        return Stream.ofNullable(elements.getPackageElement(packageName))
                .flatMap(Mirrors::typesWithin)
                .filter(type -> !retired.contains(type.getQualifiedName().toString()))
                .toList();
    }

    /** The class, if it exists yet, to tell a build tool what a generated file comes from. */
    public Optional<TypeElement> originOf(ClassRef type) {
        return find(type.canonicalName());
    }

    Optional<TypeElement> find(String name) {
        return retired.contains(name) ? Optional.empty() : Mirrors.find(elements, name);
    }

    /** Whether this compilation has the class's source. */
    public boolean isSource(String canonicalName) {
        return sources.contains(canonicalName);
    }

    /** The canonical names of the classes whose source this compilation has. */
    public Set<String> sources() {
        return Set.copyOf(sources);
    }

    /** Leaves out, without further errors, whatever uses a class whose generated names are taken. */
    public void bar(ClassRef type) {
        barred.add(type.canonicalName());
    }

    /** A component or a message, which may not be valid. It is empty if it is not even a usable record. */
    public Optional<RecordModel> record(String name) {
        return once(records, name, type -> new RecordParser(this, type).parse());
    }

    /** From now on a missing type rejects what names it, instead of putting that off to the next round. */
    public void stopWaiting() {
        waiting = false;
    }

    public boolean isWaiting() {
        return waiting;
    }

    /** Puts what is being read off to the next round, unless it has waited long enough. */
    public void waitIfPossible() {
        if (waiting) throw new Unresolved();
    }

    public Optional<QueryModel> query(String name) {
        return once(queries, name, type -> {
            QueryModel query = new QueryParser(this, type).parse();
            queryRules.apply(query).ifPresent(error -> {
                throw reject(error);
            });
            return query;
        });
    }

    public Optional<ModuleModel> module(String name) {
        return once(modules, name, type -> moduleRules.apply(new ModuleParser(this, type).parse()));
    }

    public Optional<GameModel> game(String name) {
        return once(new HashMap<>(), name, type -> new GameParser(this, type).parse());
    }

    public boolean isView(String name) {
        return Mark.VIEW.isOn(element(name));
    }

    public ClassRef refOf(String name) {
        return Mirrors.refOf(element(name));
    }

    private <M> Optional<M> once(Map<String, Optional<M>> known, String name, Function<TypeElement, M> parser) {
        Optional<M> model = known.getOrDefault(name, Optional.empty());
        if (!known.containsKey(name)) {
            try {
                model = Optional.of(resolving(name, () -> parser.apply(element(name))));
            } catch (Rejected e) {
                model = Optional.empty();
            }
            known.put(name, model);
        }
        return model;
    }

    /** Reads a part of a class. In source, the compiler reports a missing type; in a class file, nothing else would. */
    public <T> T resolving(String name, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (Unresolved e) {
            if (waiting) throw e;
            if (isSource(name)) throw new Rejected();
            throw invalid(
                    Location.ofType(name),
                    name + " names a class that is not on the class path.",
                    "Add the libraries that its jar depends on to this build, or rebuild it if a class is gone.");
        }
    }

    boolean isWrittenOut(ExecutableElement method) {
        return writtenOut.test(method);
    }

    /** A record that something else names. */
    public RecordModel use(TypeElement record, Location user) {
        RecordModel model = record(record.getQualifiedName().toString())
                .filter(RecordModel::valid)
                .orElseThrow(Rejected::new);
        requireGenerated(model.type(), model.factory(), user);
        return model;
    }

    /** Whether this is the stand-in accessor of a record that broke a rule. */
    boolean isAccessorOfInvalid(ClassRef type) {
        return records.values().stream()
                .flatMap(Optional::stream)
                .anyMatch(record ->
                        (!record.valid() || barred.contains(record.type().canonicalName()))
                                && (type.equals(record.type().reader())
                                        || type.equals(record.type().writer())));
    }

    /** A query that something else names. */
    QueryModel useQuery(TypeElement query, Location user) {
        QueryModel model = query(query.getQualifiedName().toString()).orElseThrow(Rejected::new);
        requireGenerated(model.type(), model.factory(), user);
        return model;
    }

    void requireGenerated(ClassRef type, ClassRef generated, Location user) {
        if (barred.contains(type.canonicalName())) {
            throw new Rejected();
        }
        if (retired.contains(type.canonicalName())) {
            throw invalid(
                    user,
                    "The row that declared " + type.canonicalName() + " is gone from the asset database.",
                    "Put it back, or remove what names " + type.simpleName() + ".");
        }
        if (!own.contains(type.canonicalName()) && elements.getTypeElement(generated.canonicalName()) == null) {
            if (!unprocessedPackages.add(type.packageName())) {
                throw new Rejected();
            }
            throw invalid(
                    user,
                    type.canonicalName() + " was compiled without the MECS processor, so " + generated.simpleName()
                            + " does not exist.",
                    "Put mecs-processor on the annotation processor path of the project that declares it,"
                            + " and rebuild that.");
        }
    }

    public TypeElement element(String name) {
        return Mirrors.find(elements, name).orElseThrow(Unresolved::new);
    }

    Elements elements() {
        return elements;
    }

    Types types() {
        return types;
    }

    /** The id that an annotation gives, or the one that derives from the name. */
    UUID id(Mark mark, Element element, String canonicalName, Location location) {
        String given = mark.value(element, "id", String.class);
        if (given.isEmpty()) {
            return UUID.nameUUIDFromBytes(canonicalName.getBytes(StandardCharsets.UTF_8));
        }
        if (!given.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw reject(
                    Code.MECS009,
                    location,
                    "The id of " + canonicalName + " is not a UUID: " + elements.getConstantExpression(given) + ".",
                    "Give 32 hexadecimal digits in groups of 8-4-4-4-12, or leave the id out to derive it"
                            + " from the name.");
        }
        return UUID.fromString(given);
    }

    /** Records an error, and gives the exception that abandons its declaration. */
    Rejected reject(Code code, Location location, String summary, String fix) {
        return reject(new Diagnostic(code, location, summary, fix));
    }

    Rejected reject(Diagnostic diagnostic) {
        errors.accept(diagnostic);
        return new Rejected();
    }

    Rejected invalid(Location location, String summary, String fix) {
        return reject(Code.MECS006, location, summary, fix);
    }

    /** Rejects a class that generated code beside it could not name. */
    void requireUsable(TypeElement type, Mark mark) {
        ClassRef ref = Mirrors.refOf(type);
        if (!Mirrors.isVisible(type, ref.packageName())) {
            throw invalid(
                    ref.location(),
                    mark + " " + ref.simpleName() + " is private, or inside a private class.",
                    "Generated code must reach it: remove private.");
        }
        if (!type.getTypeParameters().isEmpty()) {
            throw invalid(
                    ref.location(),
                    mark + " " + ref.simpleName() + " has type parameters.",
                    "Remove them, and use concrete types.");
        }
        List<Mark> marks = Mark.on(type, Mark.DECLARATIONS);
        if (marks.size() > 1) {
            throw invalid(
                    ref.location(),
                    ref.simpleName() + " is marked both " + marks.get(0) + " and " + marks.get(1) + ".",
                    "Keep one. A message can carry a component as a field.");
        }
    }
}
