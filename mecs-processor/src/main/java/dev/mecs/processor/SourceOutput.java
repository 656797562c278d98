package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.generate.SourceFile;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.EcjWorkarounds;
import dev.mecs.processor.validate.NameClashes;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.InvalidPathException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;

/** Writes generated source files. No two classes get the same name: a clash is reported as one error. */
final class SourceOutput {
    private final ProcessingEnvironment environment;
    private final Declarations declarations;
    private final EarlierBuild earlier;
    private final Reporter reporter;
    private final NameClashes names;
    private final Set<ClassRef> created = new HashSet<>();
    private boolean wrote;

    SourceOutput(
            ProcessingEnvironment environment, Declarations declarations, EarlierBuild earlier, Reporter reporter) {
        this.environment = environment;
        this.declarations = declarations;
        this.earlier = earlier;
        this.reporter = reporter;
        names = new NameClashes(declarations::isSource);
    }

    void startRound() {
        wrote = false;
    }

    /** Whether this round has written anything, so that another will follow. */
    boolean wrote() {
        return wrote;
    }

    Optional<ClassRef> ownerOf(ClassRef generated) {
        return names.ownerOf(generated);
    }

    /** Writes what is generated from {@code owner}, or reports a clash of names and returns false. */
    boolean write(ClassRef owner, List<SourceFile> files) {
        Optional<Diagnostic> clash =
                names.claim(owner, files.stream().map(SourceFile::name).toList());
        if (clash.isPresent()) {
            reporter.accept(clash.get());
            declarations.exclude(owner);
            files.stream()
                    .map(SourceFile::name)
                    .filter(name -> !created.contains(name) && !declarations.isSource(name.canonicalName()))
                    .forEach(name -> create(SourceFile.emptyType(name), owner));
            return false;
        }
        if (!declarations.isReloaded(owner.canonicalName()) || !files.stream().allMatch(earlier::hasCompiled)) {
            files.forEach(file -> create(file, owner));
        }
        return true;
    }

    void create(SourceFile file, ClassRef owner) {
        Element[] origins = declarations.originOf(owner).stream().toArray(Element[]::new);
        String name = file.name().canonicalName();
        try (Writer out = environment.getFiler().createSourceFile(name, origins).openWriter()) {
            out.write(file.text());
            created.add(file.name());
            EcjWorkarounds.retainAcrossRounds(environment, file.name());
            wrote = true;
        } catch (IOException | InvalidPathException e) {
            // ecj's command line replaces no class that is on its class path.
            if (earlier.hasCompiled(file)) return;
            String message = "MECS could not write " + name + ": " + e.getMessage()
                    + ". Delete the earlier classes and rebuild.";
            environment.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, message);
        }
    }
}
