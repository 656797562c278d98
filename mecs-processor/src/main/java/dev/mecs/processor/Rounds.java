package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.generate.SourceFile;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.Unresolved;
import dev.mecs.processor.validate.GameRules;
import dev.mecs.processor.validate.ModuleRules;
import dev.mecs.processor.validate.NameClashes;
import dev.mecs.processor.validate.QueryRules;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Writes each generated class in the first round in which all that it needs exists. Accessors come first; queries and
 * bridges need those; a registry waits for a round that writes nothing else, so that it sees other processors' types.
 */
final class Rounds {
    private final ProcessingEnvironment environment;
    private final Reporter reporter = new Reporter();
    private final Declarations declarations;
    private final NameClashes names;
    private final Set<String> records = new TreeSet<>();
    private final Set<String> queries = new TreeSet<>();
    private final Set<String> modules = new TreeSet<>();
    private final Set<String> games = new TreeSet<>();
    private boolean wrote;

    Rounds(ProcessingEnvironment environment) {
        this.environment = environment;
        declarations = new Declarations(
                environment.getElementUtils(),
                environment.getTypeUtils(),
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
        wrote = false;
        attempt(records, name -> declarations.record(name).ifPresent(this::writeRecord));
        attempt(
                queries,
                name -> declarations
                        .query(name)
                        .ifPresent(query -> write(query.type(), List.of(SourceFile.of(query)))));
        attempt(
                modules,
                name -> declarations
                        .module(name)
                        .ifPresent(module -> write(module.type(), List.of(SourceFile.of(module)))));
        if (!wrote && records.isEmpty() && queries.isEmpty() && modules.isEmpty()) {
            attempt(games, this::writeRegistry);
        }
    }

    /**
     * What still waits names a type that does not exist, which the compiler reports. Stand-ins keep that error alone.
     */
    void finish() {
        attempt(records, name -> declarations.partialRecord(name).ifPresent(this::writeRecord));
        attempt(games, this::writeStandInRegistry);
        reporter.print(environment, declarations::isSource);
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
        if (!write(record.type(), SourceFile.of(record))) {
            // Its accessors' names may now stand for its namesake, so nothing that uses either can be judged.
            names.ownerOf(record.type().reader()).ifPresent(declarations::bar);
        }
    }

    private void writeRegistry(String name) {
        Optional<GameModel> game = declarations.game(name);
        if (game.isPresent()) {
            GameRules rules = new GameRules(game.get());
            List<Diagnostic> errors = rules.errors();
            errors.forEach(reporter);
            if (errors.isEmpty() && game.get().valid()) {
                write(game.get().type(), List.of(SourceFile.of(game.get(), rules.order())));
                return;
            }
        }
        writeStandInRegistry(name);
    }

    private void writeStandInRegistry(String name) {
        ClassRef game = declarations.refOf(name);
        write(game, List.of(SourceFile.standInRegistry(game)));
    }

    private boolean write(ClassRef owner, List<SourceFile> files) {
        Optional<Diagnostic> clash =
                names.claim(owner, files.stream().map(SourceFile::name).toList());
        if (clash.isPresent()) {
            reporter.accept(clash.get());
            declarations.bar(owner);
            return false;
        }
        TypeElement origin = environment.getElementUtils().getTypeElement(owner.canonicalName());
        for (SourceFile file : files) {
            try (Writer out = environment
                    .getFiler()
                    .createSourceFile(file.name().canonicalName(), origin)
                    .openWriter()) {
                out.write(file.text());
                wrote = true;
            } catch (IOException e) {
                environment
                        .getMessager()
                        .printMessage(
                                javax.tools.Diagnostic.Kind.ERROR,
                                "MECS could not write " + file.name().canonicalName() + ": " + e.getMessage(),
                                origin);
            }
        }
        return true;
    }
}
