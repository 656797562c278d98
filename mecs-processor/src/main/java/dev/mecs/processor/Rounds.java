package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.analysis.read.SourceTrees;
import dev.mecs.processor.assets.Assets;
import dev.mecs.processor.generate.SourceFile;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.UnresolvedException;
import dev.mecs.processor.prefabs.PrefabFolder;
import dev.mecs.processor.prefabs.PrefabResolver;
import dev.mecs.processor.prefabs.PrefabRows;
import dev.mecs.processor.prefabs.PrefabSource;
import dev.mecs.processor.validate.GameRules;
import dev.mecs.processor.validate.ModuleRules;
import dev.mecs.processor.validate.QueryRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Drives the annotation processing rounds, and writes each generated class in the first round in which its inputs
 * exist.
 *
 * <p>Accessors come first. Queries and modules are parsed only after all accessors exist, since until then an
 * accessor's name may resolve to an imported class of the same name. A registry waits for a round that writes nothing
 * else, so that it sees other processors' types. Rows of an asset database become source one round before declarations
 * of their kind are parsed. An enum of prefabs comes before all, since a record may have a field of it, and its
 * definitions after the records.
 */
final class Rounds {
    private final ProcessingEnvironment environment;
    private final Reporter reporter;
    private final Declarations declarations;
    private final EarlierBuild earlier;
    private final SourceOutput output;
    private final Set<String> records = new TreeSet<>();
    private final Set<String> queries = new TreeSet<>();
    private final Set<String> modules = new TreeSet<>();
    private final Set<String> games = new TreeSet<>();
    private final Set<String> declared = new HashSet<>();
    private final Set<String> fromRows = new HashSet<>();
    private final List<TypeModel> readTypes = new ArrayList<>();
    private final List<ModuleModel> readModules = new ArrayList<>();
    private final List<GameModel> readGames = new ArrayList<>();
    private final List<GameModel> readViews = new ArrayList<>();
    private @Nullable Assets assets;
    private final List<PrefabSource> unresolvedPrefabs = new ArrayList<>();
    private List<PrefabFile> prefabs = List.of();
    private boolean started;
    private int emptyFiles;

    Rounds(ProcessingEnvironment environment, Reporter reporter) {
        this.reporter = reporter;
        this.environment = environment;
        declarations = new Declarations(
                environment.getElementUtils(),
                environment.getTypeUtils(),
                SourceTrees.hasSource(environment),
                reporter,
                QueryRules::check,
                module -> ModuleRules.check(module, reporter));
        earlier = new EarlierBuild(environment);
        output = new SourceOutput(environment, declarations, earlier, reporter);
    }

    /** Whether there is work even if no source has a MECS annotation. */
    boolean needsNoAnnotation() {
        return earlier.exists()
                || environment.getOptions().containsKey(Options.ASSETS)
                || environment.getOptions().containsKey(Options.PREFABS);
    }

    void next(Set<? extends Element> roots) {
        enqueue(declarations.discover(roots));
        output.startRound();
        boolean first = !started;
        if (first) begin();
        if (emptyFiles > 0 && roots.isEmpty()) {
            declarations.stopWaiting();
        }
        boolean recordsDone = !output.wrote() && writeRecords();
        if (first && recordsDone) waitForLombok(roots);
        if (recordsDone && !output.wrote()) writeWhatIsReady();
        if (!output.wrote() && declarations.isWaiting()) {
            Stream.of(records, queries, modules, games)
                    .flatMap(Set::stream)
                    .findFirst()
                    .map(declarations::refOf)
                    .or(() -> Optional.ofNullable(assets).flatMap(Assets::unfinished))
                    .or(() -> unresolvedPrefabs.stream().findFirst().map(PrefabSource::type))
                    .ifPresent(this::askForAnotherRound);
        }
    }

    private void begin() {
        started = true;
        enqueue(declarations.reload(earlier.declarations()));
        if (environment.getOptions().containsKey(Options.PREFABS)) {
            PrefabFolder.read(option(Options.PREFABS), declarations::isSource, reporter)
                    .forEach(this::writePrefabEnum);
        }
        if (!environment.getOptions().containsKey(Options.ASSETS)) {
            enqueue(declarations.reload(earlier.rows()));
            return;
        }
        declarations.markObsolete(earlier.rows());
        assets = new Assets(
                option(Options.ASSETS),
                unresolvedPrefabs.stream().map(PrefabSource::type).collect(Collectors.toSet()),
                declarations,
                reporter);
        assets.prefabs().forEach((type, rows) -> writePrefabEnum(PrefabRows.read(type, rows, reporter)));
        reporter.relocateWith(assets::relocate);
        // javac lists missing types before the error that caused them, and stops after a hundred. A note comes first.
        assets.failure()
                .ifPresent(cause -> environment
                        .getMessager()
                        .printMessage(Kind.NOTE, "The asset database's types will be missing. " + cause));
    }

    private String option(String name) {
        return Objects.requireNonNullElse(environment.getOptions().get(name), "");
    }

    private void writePrefabEnum(PrefabSource source) {
        unresolvedPrefabs.add(source);
        output.write(source.type(), List.of(SourceFile.prefabEnum(source.type(), source.constants())));
    }

    /** Returns false if the files must wait for another round. */
    private boolean writePrefabDefinitions() {
        if (unresolvedPrefabs.isEmpty()) return true;
        try {
            prefabs = PrefabResolver.resolve(unresolvedPrefabs, declarations);
        } catch (UnresolvedException e) {
            return false;
        }
        unresolvedPrefabs.clear();
        prefabs.forEach(file -> output.write(file.type(), List.of(SourceFile.of(file))));
        return true;
    }

    private void enqueue(Declarations.Found found) {
        records.addAll(found.records());
        queries.addAll(found.queries());
        modules.addAll(found.modules());
        games.addAll(found.games());
        List.of(found.records(), found.queries(), found.modules()).forEach(declared::addAll);
    }

    /** Returns whether the accessors of all records exist already, so that what uses them can be parsed. */
    private boolean writeRecords() {
        if (!writeRows(Assets.Stage.DATA) || output.wrote()) return false;
        attempt(records, name -> declarations.record(name).ifPresent(this::writeRecord));
        return !output.wrote() && records.isEmpty();
    }

    /** What Lombok adds or makes static shows only from the second round, so no module is parsed before that. */
    private void waitForLombok(Set<? extends Element> roots) {
        if (modules.isEmpty() || !LaterProcessors.usesLombok(environment, roots)) return;
        ClassRef module = declarations.refOf(modules.iterator().next());
        output.create(SourceFile.emptyFile(module, 0), module);
    }

    private void writeWhatIsReady() {
        if (!writeRows(Assets.Stage.QUERIES) || output.wrote()) return;
        boolean systemsRead = writeRows(Assets.Stage.SYSTEMS);
        attempt(queries, name -> declarations.query(name).ifPresent(this::writeQuery));
        attempt(modules, name -> declarations.module(name).ifPresent(this::writeBridge));
        boolean prefabsRead = writePrefabDefinitions();
        if (!systemsRead || !prefabsRead || output.wrote() || !queries.isEmpty() || !modules.isEmpty()) return;
        attempt(games, this::writeRegistry);
    }

    Compilation finish() {
        Set<String> rows = new HashSet<>(fromRows);
        earlier.rows().stream().filter(name -> !declarations.isSource(name)).forEach(rows::add);
        declared.removeAll(rows);
        earlier.replaceWith(declared, rows);
        return new Compilation(
                declarations.sources(),
                List.copyOf(readTypes),
                List.copyOf(readModules),
                List.copyOf(readGames),
                List.copyOf(readViews),
                prefabs);
    }

    /**
     * Forces another round by writing an empty file, because a declaration names a missing type. If that round does not
     * bring the type, it is a typo, and stubs are written so that javac's error is the only one. The stubs cannot wait
     * for the last round, because javac resolves no import of a class written then.
     */
    private void askForAnotherRound(ClassRef waiting) {
        output.create(SourceFile.emptyFile(waiting, ++emptyFiles), waiting);
    }

    /** Writes the classes of one stage of the asset database, and returns false if they must wait for another round. */
    private boolean writeRows(Assets.Stage stage) {
        try {
            for (RowClass rows : assets == null ? List.<RowClass>of() : assets.classes(stage)) {
                String name = rows.type().canonicalName();
                SourceFile file = SourceFile.of(rows);
                fromRows.add(name);
                if (earlier.hasCompiled(rows, file)) {
                    enqueue(declarations.reload(List.of(name)));
                } else {
                    output.write(Objects.requireNonNullElse(rows.implementer(), rows.type()), List.of(file));
                }
            }
            return true;
        } catch (UnresolvedException e) {
            return false;
        }
    }

    private void attempt(Set<String> waiting, Consumer<String> step) {
        waiting.removeIf(name -> {
            if (!fromRows.contains(name)) reporter.within(name);
            try {
                step.accept(name);
                return true;
            } catch (UnresolvedException e) {
                return false;
            }
        });
    }

    private void writeRecord(RecordModel record) {
        readTypes.add(record);
        if (!output.write(record.type(), SourceFile.of(record))) {
            // The accessors' names may now refer to the other record of that name, so nothing that uses either can be
            // checked.
            output.ownerOf(record.type().reader()).ifPresent(declarations::exclude);
        }
    }

    private void writeQuery(QueryModel query) {
        readTypes.add(query);
        output.write(query.type(), List.of(SourceFile.of(query)));
    }

    private void writeBridge(ModuleModel module) {
        readModules.add(module);
        output.write(module.type(), List.of(SourceFile.of(module)));
    }

    private void writeRegistry(String name) {
        Optional<GameModel> game = declarations.game(name);
        if (game.isPresent()) {
            (game.get().viewOf() == null ? readGames : readViews).add(game.get());
            GameRules rules = new GameRules(game.get());
            List<Diagnostic> errors = rules.errors();
            errors.forEach(reporter);
            if (errors.isEmpty() && game.get().valid()) {
                output.write(game.get().type(), List.of(SourceFile.of(game.get(), rules.order(), prefabs)));
                return;
            }
        }
        ClassRef root = declarations.refOf(name);
        output.write(root, List.of(SourceFile.stubRegistry(root, declarations.isView(name))));
    }
}
