package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.generate.SourceFile;
import dev.mecs.processor.javac.SourceTrees;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.Unresolved;
import dev.mecs.processor.validate.GameRules;
import dev.mecs.processor.validate.ModuleRules;
import dev.mecs.processor.validate.NameClashes;
import dev.mecs.processor.validate.QueryRules;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Writes each generated class in the first round in which all that it needs exists. Accessors come first. Queries and
 * modules are read only after all of those, since until then an accessor's name may resolve to an imported namesake. A
 * registry waits for a round that writes nothing else, so that it sees other processors' types.
 */
final class Rounds {
    private final ProcessingEnvironment environment;
    private final Reporter reporter;
    private final Declarations declarations;
    private final NameClashes names;
    private final Set<String> records = new TreeSet<>();
    private final Set<String> queries = new TreeSet<>();
    private final Set<String> modules = new TreeSet<>();
    private final Set<String> games = new TreeSet<>();
    private final Set<ClassRef> created = new HashSet<>();
    private final List<TypeModel> readTypes = new ArrayList<>();
    private final List<ModuleModel> readModules = new ArrayList<>();
    private final List<GameModel> readGames = new ArrayList<>();
    private boolean wrote;
    private int emptyFiles;

    Rounds(ProcessingEnvironment environment, Reporter reporter) {
        this.reporter = reporter;
        this.environment = environment;
        declarations = new Declarations(
                environment.getElementUtils(),
                environment.getTypeUtils(),
                SourceTrees.writtenOut(environment),
                reporter,
                QueryRules::check,
                module -> ModuleRules.check(module, reporter));
        names = new NameClashes(declarations::isSource);
    }

    void next(Set<? extends Element> roots) {
        Declarations.Found found = declarations.discover(roots);
        records.addAll(found.records());
        queries.addAll(found.queries());
        modules.addAll(found.modules());
        games.addAll(found.games());
        if (emptyFiles > 0 && roots.isEmpty()) {
            declarations.stopWaiting();
        }
        wrote = false;
        attempt(records, name -> declarations.record(name).ifPresent(this::writeRecord));
        if (!wrote && records.isEmpty()) {
            attempt(queries, name -> declarations.query(name).ifPresent(this::writeQuery));
            attempt(modules, name -> declarations.module(name).ifPresent(this::writeBridge));
        }
        if (!wrote && records.isEmpty() && queries.isEmpty() && modules.isEmpty()) {
            attempt(games, this::writeRegistry);
        }
        if (!wrote) {
            Stream.of(records, queries, modules, games)
                    .flatMap(Set::stream)
                    .findFirst()
                    .ifPresent(this::askForAnotherRound);
        }
    }

    Compiled finish() {
        return new Compiled(
                declarations.sources(), List.copyOf(readTypes), List.copyOf(readModules), List.copyOf(readGames));
    }

    /**
     * Something names a type that does not exist. If the next round brings no class, it is a typo, and stand-ins keep
     * the compiler's error alone. They cannot wait for the last round, because javac resolves no import of what is
     * written then. An empty file makes sure of a round before that one.
     */
    private void askForAnotherRound(String waiting) {
        ClassRef owner = declarations.refOf(waiting);
        create(StandIns.emptyFile(owner, ++emptyFiles), owner);
    }

    private void attempt(Set<String> waiting, Consumer<String> step) {
        waiting.removeIf(name -> {
            reporter.within(name);
            try {
                step.accept(name);
                return true;
            } catch (Unresolved e) {
                return false;
            }
        });
    }

    private void writeRecord(RecordModel record) {
        readTypes.add(record);
        if (!write(record.type(), SourceFile.of(record))) {
            // Its accessors' names may now stand for its namesake, so nothing that uses either can be judged.
            names.ownerOf(record.type().reader()).ifPresent(declarations::bar);
        }
    }

    private void writeQuery(QueryModel query) {
        readTypes.add(query);
        write(query.type(), List.of(SourceFile.of(query)));
    }

    private void writeBridge(ModuleModel module) {
        readModules.add(module);
        write(module.type(), List.of(SourceFile.of(module)));
    }

    private void writeRegistry(String name) {
        Optional<GameModel> game = declarations.game(name);
        if (game.isPresent()) {
            readGames.add(game.get());
            GameRules rules = new GameRules(game.get());
            List<Diagnostic> errors = rules.errors();
            errors.forEach(reporter);
            if (errors.isEmpty() && game.get().valid()) {
                write(game.get().type(), List.of(SourceFile.of(game.get(), rules.order())));
                return;
            }
        }
        ClassRef root = declarations.refOf(name);
        write(root, List.of(SourceFile.standInRegistry(root)));
    }

    private boolean write(ClassRef owner, List<SourceFile> files) {
        Optional<Diagnostic> clash =
                names.claim(owner, files.stream().map(SourceFile::name).toList());
        if (clash.isPresent()) {
            reporter.accept(clash.get());
            declarations.bar(owner);
            files.stream()
                    .map(SourceFile::name)
                    .filter(this::isFree)
                    .forEach(name -> create(StandIns.emptyType(name), owner));
            return false;
        }
        files.forEach(file -> create(file, owner));
        return true;
    }

    private boolean isFree(ClassRef name) {
        return !created.contains(name) && !declarations.isSource(name.canonicalName());
    }

    private void create(SourceFile file, ClassRef owner) {
        TypeElement origin = environment.getElementUtils().getTypeElement(owner.canonicalName());
        String name = file.name().canonicalName();
        try (Writer out = environment.getFiler().createSourceFile(name, origin).openWriter()) {
            out.write(file.text());
            created.add(file.name());
            wrote = true;
        } catch (IOException e) {
            String message = "MECS could not write " + name + ": " + e.getMessage();
            environment.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, message, origin);
        }
    }
}
