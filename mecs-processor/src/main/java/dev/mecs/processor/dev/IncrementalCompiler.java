package dev.mecs.processor.dev;

import dev.mecs.processor.dev.classes.ClassSet;
import dev.mecs.processor.dev.classes.ClassSummary;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import org.jspecify.annotations.Nullable;

/**
 * Compiles what has changed, against the earlier classes, in a javac that stays warm. A file whose outline is the same
 * is compiled alone, and any other with all that depends on it. The processor reads the rest of the game from its
 * classes, and runs all its checks each time.
 */
final class IncrementalCompiler {
    private static final String CLASS = ".class";
    private static final String JAVA = ".java";

    /** The classes of a compilation that succeeded, and what javac printed. */
    record Result(Optional<ClassSet> classes, String output) {}

    private final DevOptions options;
    private final JavaCompiler javac;
    private final StandardJavaFileManager files;
    private final Path folder;
    private final Path classFolder;
    private final Path generated;
    private final Map<Path, String> outlines = new HashMap<>();
    // What has changed, or has lost its classes, since the last compilation that succeeded.
    private final Set<Path> dirty = new TreeSet<>();
    private ClassSet classes = ClassSet.EMPTY;
    private boolean needsAll = true;

    /** It writes only into that folder. */
    IncrementalCompiler(DevOptions options, JavaCompiler javac, Path folder) {
        this.options = options;
        this.javac = javac;
        this.folder = folder;
        files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        classFolder = folder.resolve("classes");
        generated = folder.resolve("generated");
    }

    /** Has the next compilation start from nothing. */
    void forget() {
        needsAll = true;
    }

    /** Compiles after a change of sources, prefab files or the asset database. */
    Result compile(Set<Path> changed, Set<Path> allSources) throws IOException {
        dirty.addAll(changed);
        Set<Path> sources = needsAll ? Set.of() : prepareSome(allSources);
        if (sources.isEmpty()) {
            needsAll = true;
            emptyFolder(folder);
            sources = allSources;
        }
        if (sources.isEmpty()) return new Result(Optional.empty(), options.sources() + " has no Java file.");
        StringWriter output = new StringWriter();
        if (!run(sources, output)) return new Result(Optional.empty(), output.toString());
        dirty.removeIf(file -> !allSources.contains(file));
        outlines.keySet().retainAll(allSources);
        outlines.putAll(SourceOutline.of(needsAll ? allSources : dirty, javac, files));
        dirty.clear();
        needsAll = false;
        classes = classes.with(readChangedClasses());
        return new Result(Optional.of(classes), output.toString());
    }

    /** Deletes the classes that are out of date, and gives the sources to compile. With none, all must be. */
    private Set<Path> prepareSome(Set<Path> allSources) throws IOException {
        Map<Path, String> now =
                SourceOutline.of(dirty.stream().filter(allSources::contains).toList(), javac, files);
        Set<String> outdated = new HashSet<>();
        Set<String> reshaped = new HashSet<>();
        for (Path file : dirty) {
            String name = sourceNameOf(file);
            if (name == null) return Set.of();
            outdated.add(name);
            if (!now.containsKey(file) || !now.get(file).equals(outlines.get(file))) reshaped.add(name);
        }
        outdated.addAll(dependentsOf(reshaped, allSources));
        Set<Path> sources = new TreeSet<>();
        for (String name : outdated) {
            Path source = options.sources().resolve(name);
            if (allSources.contains(source)) sources.add(source);
            else Files.deleteIfExists(generated.resolve(name));
        }
        for (ClassSummary type : classes.all()) {
            if (outdated.contains(type.source())) Files.deleteIfExists(classFolder.resolve(type.name() + CLASS));
        }
        dirty.addAll(sources);
        return sources;
    }

    /** The name of the source that a file is or becomes, or null for the asset database, which may become any. */
    private @Nullable String sourceNameOf(Path file) {
        boolean isJava = file.toString().endsWith(JAVA);
        if (!isJava && !file.toString().endsWith(".json")) return null;
        Path root = isJava ? options.sources() : options.prefabs().orElseThrow();
        return slashed(root.relativize(file)).replaceFirst("\\.json$", JAVA);
    }

    /** The sources, generated ones too, that depend on these. */
    private Set<String> dependentsOf(Set<String> reshaped, Set<Path> allSources) throws IOException {
        if (reshaped.isEmpty()) return Set.of();
        // javac copies a constant into a case label or an annotation, and the class file does not say where from.
        Pattern mention = Pattern.compile(reshaped.stream()
                .map(name -> Pattern.quote(name.substring(name.lastIndexOf('/') + 1, name.length() - JAVA.length())))
                .collect(Collectors.joining("|", "\\b(?:", ")\\.")));
        Set<String> start = new HashSet<>(reshaped);
        for (Path source : allSources) {
            if (Files.exists(source)
                    && mention.matcher(Files.readString(source, StandardCharsets.ISO_8859_1))
                            .find()) {
                start.add(slashed(options.sources().relativize(source)));
            }
        }
        Set<String> names = classes.withDependents(
                classes.all().stream()
                        .filter(type -> start.contains(type.source()))
                        .map(ClassSummary::name)
                        .toList(),
                name -> true);
        return classes.all().stream()
                .filter(type -> names.contains(type.name()))
                .map(ClassSummary::source)
                .collect(Collectors.toSet());
    }

    private boolean run(Set<Path> sources, Writer output) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-g", "-implicit:none", "-sourcepath", ""));
        arguments.addAll(List.of("-d", Files.createDirectories(classFolder).toString()));
        arguments.addAll(List.of("-s", Files.createDirectories(generated).toString()));
        arguments.addAll(List.of("-classpath", options.classPathWith(classFolder)));
        arguments.addAll(options.compilerOptions());
        JavaCompiler.CompilationTask task =
                javac.getTask(output, files, null, arguments, null, files.getJavaFileObjectsFromPaths(sources));
        // From this process's own class path, so that their code is loaded and compiled only once.
        task.setProcessors(ServiceLoader.load(Processor.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList());
        try {
            return task.call();
        } catch (RuntimeException crash) {
            needsAll = true;
            crash.printStackTrace(new PrintWriter(output, true));
            return false;
        }
    }

    private Map<String, byte[]> readChangedClasses() throws IOException {
        Map<String, byte[]> changes = new HashMap<>();
        classes.all().forEach(type -> changes.put(type.name(), new byte[0]));
        try (Stream<Path> all = Files.walk(classFolder)) {
            for (Path file : all.filter(path -> path.toString().endsWith(CLASS)).toList()) {
                String path = slashed(classFolder.relativize(file));
                String name = path.substring(0, path.length() - CLASS.length());
                byte[] bytes = Files.readAllBytes(file);
                if (classes.has(name, bytes)) changes.remove(name);
                else changes.put(name, bytes);
            }
        }
        return changes;
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    static void emptyFolder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                if (!path.equals(folder)) Files.delete(path);
            }
        }
    }
}
