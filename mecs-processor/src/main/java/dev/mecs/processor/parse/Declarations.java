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
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Parses each component, message, query and module on demand, from source or from a class file, and caches the result.
 * It keeps only models and names, because elements go stale between rounds.
 */
public final class Declarations {
    private final Elements elements;
    private final Types types;
    private final Predicate<TypeElement> hasSource;

    private final Consumer<Diagnostic> errors;
    private final Function<QueryModel, Optional<Diagnostic>> queryRules;
    private final UnaryOperator<ModuleModel> moduleRules;
    private final Set<String> sources = new HashSet<>();
    private final Set<String> own = new HashSet<>();
    private final Set<String> reloaded = new HashSet<>();
    private final Set<String> obsolete = new HashSet<>();

    private final Map<String, Optional<RecordModel>> records = new HashMap<>();
    private final Map<String, Optional<QueryModel>> queries = new HashMap<>();
    private final Map<String, Optional<ModuleModel>> modules = new HashMap<>();
    private final Set<String> excluded = new HashSet<>();
    private final Set<String> unprocessedPackages = new HashSet<>();
    private boolean waiting = true;

    /** The annotated classes that a round brought, by canonical name. */
    public record Found(List<String> records, List<String> queries, List<String> modules, List<String> games) {}

    /** The rules are applied as each model is parsed, so users of a model never see its invalid parts. */
    public Declarations(
            Elements elements,
            Types types,
            Predicate<TypeElement> hasSource,
            Consumer<Diagnostic> errors,
            Function<QueryModel, Optional<Diagnostic>> queryRules,
            UnaryOperator<ModuleModel> moduleRules) {
        this.queryRules = queryRules;
        this.moduleRules = moduleRules;
        this.elements = elements;
        this.types = types;
        this.hasSource = hasSource;

        this.errors = errors;
    }

    /** Registers a round's classes, and reports misplaced annotations. */
    public Found discover(Set<? extends Element> roots) {
        List<TypeElement> all = ElementFilter.typesIn(roots).stream()
                .flatMap(Mirrors::typesWithin)
                .toList();
        for (TypeElement type : all) {
            String name = type.getQualifiedName().toString();
            obsolete.remove(name);
            reloaded.remove(name);
            // Gradle names unchanged class files among the roots.
            if (hasSource.test(type)) {
                sources.add(name);
                MisplacedAnnotations.check(type, errors);
            }
        }
        return sort(all);
    }

    /** Adds classes that an earlier compilation left in the output folder, unless this one has them already. */
    public Found reload(List<String> names) {
        List<String> others = names.stream().filter(name -> !own.contains(name)).toList();
        reloaded.addAll(others);
        others.forEach(obsolete::remove);
        return sort(others.stream().map(this::element).toList());
    }

    /** Ignores class files that were generated from rows, unless this compilation generates or reloads them again. */
    public void markObsolete(List<String> names) {
        names.stream().filter(name -> !isSource(name)).forEach(obsolete::add);
    }

    private Found sort(List<TypeElement> classes) {
        Found found = new Found(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (TypeElement type : classes) {
            String name = type.getQualifiedName().toString();
            own.add(name);
            if (Mirrors.isData(type)) {
                found.records().add(name);
            } else if (MecsAnnotation.QUERY.isOn(type)) {
                found.queries().add(name);
            }
            boolean root = !MecsAnnotation.on(type, MecsAnnotation.ROOTS).isEmpty();
            if (ModuleParser.holdsMethods(type) || root) {
                found.modules().add(name);
            }
            if (root) found.games().add(name);
        }
        return found;
    }

    public boolean isReloaded(String canonicalName) {
        return reloaded.contains(canonicalName);
    }

    /** The canonical names of the classes for which this compilation generates code. */
    public Set<String> own() {
        return Collections.unmodifiableSet(own);
    }

    /** The classes of a package at any depth, from source and class files. */
    public List<TypeElement> typesIn(String packageName) {
        return Stream.ofNullable(elements.getPackageElement(packageName))
                .flatMap(Mirrors::typesWithin)
                .filter(type -> !obsolete.contains(type.getQualifiedName().toString()))
                .toList();
    }

    /** The class, if it exists yet, to tell a build tool what a generated file comes from. */
    public Optional<TypeElement> originOf(ClassRef type) {
        return find(type.canonicalName());
    }

    public Optional<TypeElement> find(String name) {
        return obsolete.contains(name) ? Optional.empty() : Mirrors.find(elements, name);
    }

    /** Whether this compilation has the class's source. */
    public boolean isSource(String canonicalName) {
        return sources.contains(canonicalName);
    }

    /** The canonical names of the classes whose source this compilation has. */
    public Set<String> sources() {
        return Set.copyOf(sources);
    }

    /** Excludes a class whose generated names clash. Whatever uses it is left out without a further error. */
    public void exclude(ClassRef type) {
        excluded.add(type.canonicalName());
    }

    /** Parses a component or a message. The model may be invalid, and is absent if the class is not a usable record. */
    public Optional<RecordModel> record(String name) {
        return parseOnce(records, name, type -> new RecordParser(this, type).parse());
    }

    /** From now on a missing type rejects what names it, instead of putting that off to the next round. */
    public void stopWaiting() {
        waiting = false;
    }

    public boolean isWaiting() {
        return waiting;
    }

    /** Postpones the current declaration to the next round, unless {@link #stopWaiting} has been called. */
    public void waitIfPossible() {
        if (waiting) throw new UnresolvedException();
    }

    public Optional<QueryModel> query(String name) {
        return parseOnce(queries, name, type -> {
            QueryModel query = new QueryParser(this, type).parse();
            queryRules.apply(query).ifPresent(error -> {
                throw reject(error);
            });
            return query;
        });
    }

    public Optional<ModuleModel> module(String name) {
        return parseOnce(modules, name, type -> moduleRules.apply(new ModuleParser(this, type).parse()));
    }

    public Optional<GameModel> game(String name) {
        return parseOnce(new HashMap<>(), name, type -> new GameParser(this, type).parse());
    }

    public boolean isView(String name) {
        return MecsAnnotation.VIEW.isOn(element(name));
    }

    public ClassRef refOf(String name) {
        return Mirrors.refOf(element(name));
    }

    private <M> Optional<M> parseOnce(Map<String, Optional<M>> known, String name, Function<TypeElement, M> parser) {
        Optional<M> model = known.getOrDefault(name, Optional.empty());
        if (!known.containsKey(name)) {
            try {
                model = Optional.of(resolving(name, () -> parser.apply(element(name))));
            } catch (RejectedException e) {
                model = Optional.empty();
            }
            known.put(name, model);
        }
        return model;
    }

    /**
     * Runs a parser and handles a missing type. javac reports one in source, but one in a class file must be reported
     * here.
     */
    public <T> T resolving(String name, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (UnresolvedException e) {
            if (waiting) throw e;
            if (isSource(name)) throw new RejectedException();
            throw invalid(
                    Location.ofType(name),
                    name + " names a class that is not on the class path.",
                    "Add the libraries that its jar depends on to this build, or rebuild it if a class is gone.");
        }
    }

    /** Returns the model of a record that another declaration refers to, or rejects that declaration. */
    public RecordModel use(TypeElement record, Location user) {
        RecordModel model = record(record.getQualifiedName().toString())
                .filter(RecordModel::valid)
                .orElseThrow(RejectedException::new);
        requireGenerated(model.type(), model.factory(), user);
        return model;
    }

    /** Whether this is the stub accessor of an invalid record. */
    boolean isAccessorOfInvalid(ClassRef type) {
        return records.values().stream()
                .flatMap(Optional::stream)
                .anyMatch(record ->
                        (!record.valid() || excluded.contains(record.type().canonicalName()))
                                && (type.equals(record.type().reader())
                                        || type.equals(record.type().writer())));
    }

    /** Returns the model of a query that another declaration refers to, or rejects that declaration. */
    QueryModel useQuery(TypeElement query, Location user) {
        QueryModel model = query(query.getQualifiedName().toString()).orElseThrow(RejectedException::new);
        requireGenerated(model.type(), model.factory(), user);
        return model;
    }

    void requireGenerated(ClassRef type, ClassRef generated, Location user) {
        if (excluded.contains(type.canonicalName())) {
            throw new RejectedException();
        }
        if (obsolete.contains(type.canonicalName())) {
            throw invalid(
                    user,
                    "The row that declared " + type.canonicalName() + " is gone from the asset database.",
                    "Put it back, or remove what names " + type.simpleName() + ".");
        }
        if (!own.contains(type.canonicalName()) && elements.getTypeElement(generated.canonicalName()) == null) {
            if (!unprocessedPackages.add(type.packageName())) {
                throw new RejectedException();
            }
            throw invalid(
                    user,
                    type.canonicalName() + " was compiled without the MECS processor, so " + generated.simpleName()
                            + " does not exist.",
                    KotlinClasses.isKotlin(element(type.canonicalName()))
                            ? "Move it to a Kotlin project that runs mecs-processor with kapt, and depend on that."
                                    + " See \"Kotlin\" in docs/builds.md."
                            : "Put mecs-processor on the annotation processor path of the project that declares it,"
                                    + " and rebuild that.");
        }
    }

    public TypeElement element(String name) {
        return Mirrors.find(elements, name).orElseThrow(UnresolvedException::new);
    }

    Elements elements() {
        return elements;
    }

    Types types() {
        return types;
    }

    /** The id that an annotation gives, or the one that derives from the name. */
    UUID id(MecsAnnotation annotation, Element element, String canonicalName, Location location) {
        String given = annotation.value(element, "id", String.class);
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

    /** Reports an error, and returns the exception that abandons the current declaration. */
    RejectedException reject(Code code, Location location, String summary, String fix) {
        return reject(new Diagnostic(code, location, summary, fix));
    }

    RejectedException reject(Diagnostic diagnostic) {
        errors.accept(diagnostic);
        return new RejectedException();
    }

    RejectedException invalid(Location location, String summary, String fix) {
        return reject(Code.MECS006, location, summary, fix);
    }

    /** Rejects a class that generated code beside it could not name. */
    void requireUsable(TypeElement type, MecsAnnotation annotation) {
        ClassRef ref = Mirrors.refOf(type);
        if (!Mirrors.isVisible(type, ref.packageName())) {
            throw invalid(
                    ref.location(),
                    annotation + " " + ref.simpleName() + " is private, or inside a private class.",
                    "Generated code must reach it: remove private.");
        }
        if (!type.getTypeParameters().isEmpty()) {
            throw invalid(
                    ref.location(),
                    annotation + " " + ref.simpleName() + " has type parameters.",
                    "Remove them, and use concrete types.");
        }
        List<MecsAnnotation> annotations = MecsAnnotation.on(type, MecsAnnotation.DECLARATIONS);
        if (annotations.size() > 1) {
            throw invalid(
                    ref.location(),
                    ref.simpleName() + " is marked both " + annotations.get(0) + " and " + annotations.get(1) + ".",
                    "Keep one. A message can carry a component as a field.");
        }
    }
}
