package dev.mecs.processor;

import dev.mecs.processor.generate.SourceFile;
import dev.mecs.processor.model.RowClass;
import dev.mecs.processor.parse.Mirrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/**
 * Finds what earlier compilations left in the output folder, so that an incremental build sees the whole game. An IDE
 * compiles only the changed files, so each compilation writes a list of its declarations, and the next reads those back
 * from their class files.
 */
final class EarlierBuild {
    private static final String LIST = "META-INF/mecs/declarations";
    private static final String JAVA = "java ";
    private static final String ROW = "row ";

    private final ProcessingEnvironment environment;
    private final List<String> lines;

    EarlierBuild(ProcessingEnvironment environment) {
        this.environment = environment;
        // A tool that deletes classes may leave the list, which then names nothing.
        lines = find(StandardLocation.CLASS_OUTPUT, LIST)
                .flatMap(EarlierBuild::text)
                .orElse("")
                .lines()
                .toList();
    }

    boolean exists() {
        return !lines.isEmpty();
    }

    /** The canonical names of the annotated classes that were written by hand. */
    List<String> declarations() {
        return named(JAVA);
    }

    /** The canonical names of the classes that were generated from rows of an asset database. */
    List<String> rows() {
        return named(ROW);
    }

    private List<String> named(String kind) {
        return lines.stream()
                .filter(line -> line.startsWith(kind))
                .map(line -> line.substring(kind.length()))
                .filter(name -> SourceVersion.isName(name)
                        && environment.getElementUtils().getTypeElement(name) != null)
                .toList();
    }

    /**
     * Whether the same text was generated before and has been compiled since. A failed compilation leaves only the
     * source.
     */
    boolean hasCompiled(SourceFile file) {

        Optional<FileObject> source = find(StandardLocation.SOURCE_OUTPUT, pathOf(file) + ".java");
        long compiled = compiledAt(file);
        return source.flatMap(EarlierBuild::text).filter(file.text()::equals).isPresent()
                && compiled > 0
                && compiled >= source.orElseThrow().getLastModified();
    }

    /**
     * Whether a class from rows is up to date. For a record, the fingerprint in its class file is enough, since javac
     * 17 cannot generate a record over its own class file.
     */
    boolean hasCompiled(RowClass rows, SourceFile file) {
        Optional<TypeElement> earlier =
                Mirrors.find(environment.getElementUtils(), rows.type().canonicalName());
        return earlier.isPresent()
                && compiledAt(file) > 0
                && (hasCompiled(file) || Mirrors.rowFingerprint(earlier.get()).equals(Optional.of(rows.fingerprint())));
    }

    private long compiledAt(SourceFile file) {
        return find(StandardLocation.CLASS_OUTPUT, pathOf(file) + ".class")
                .map(FileObject::getLastModified)
                .orElse(0L);
    }

    private static String pathOf(SourceFile file) {
        return file.name().canonicalName().replace('.', '/');
    }

    void replaceWith(Set<String> declarations, Set<String> rows) {
        String text = Stream.concat(
                        declarations.stream().map(JAVA::concat), rows.stream().map(ROW::concat))
                .sorted()
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        if (text.isEmpty() && !exists()) return;
        try (OutputStream out = environment
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", LIST)
                .openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            environment
                    .getMessager()
                    .printMessage(
                            javax.tools.Diagnostic.Kind.NOTE,
                            "MECS could not write " + LIST + ", so compile the whole game after each change: "
                                    + e.getMessage());
        }
    }

    /** Compilers differ in how they say that a file, or the whole folder, is not there. */
    private Optional<FileObject> find(StandardLocation folder, String path) {
        try {
            return Optional.ofNullable(environment.getFiler().getResource(folder, "", path));
        } catch (IOException
                | IllegalArgumentException
                | IllegalStateException
                | UnsupportedOperationException absent) {
            return Optional.empty();
        }
    }

    private static Optional<String> text(FileObject file) {
        try (InputStream in = file.openInputStream()) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException | IllegalStateException absent) {
            return Optional.empty();
        }
    }
}
