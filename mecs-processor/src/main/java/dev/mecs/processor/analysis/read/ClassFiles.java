package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Suppressions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;

/**
 * Finds the class files that a compilation can see, in its libraries and its output folder, and edits those in the
 * output folder.
 */
public final class ClassFiles {
    private static final String CLASS = ".class";

    private final Filer filer;
    private final Elements elements;
    private final Optional<Path> output;
    private final Map<String, Suppressions> suppressions = new HashMap<>();

    /**
     * Takes javac's own environment, since Gradle deletes at each build whatever was written through its wrapper.
     *
     * @param compiled a class that this compilation writes
     */
    public ClassFiles(ProcessingEnvironment javac, String compiled) {
        filer = javac.getFiler();
        elements = javac.getElementUtils();
        output = outputFolder(filer, compiled + CLASS);
    }

    /** Asks for a file that will exist, because a file manager in memory makes an entry for whatever is asked for. */
    private static Optional<Path> outputFolder(Filer filer, String file) {
        try {
            URI uri = filer.getResource(StandardLocation.CLASS_OUTPUT, "", file).toUri();
            Optional<Path> folder = "file".equals(uri.getScheme()) ? Optional.of(Path.of(uri)) : Optional.empty();
            for (int i = 0; i < Path.of(file).getNameCount(); i++) {
                folder = folder.map(Path::getParent);
            }
            return folder;
        } catch (IOException | IllegalArgumentException severalModules) {
            return Optional.empty();
        }
    }

    Optional<ClassCode> read(String name) {
        return find(name + CLASS)
                .flatMap(bytes -> ClassFileReader.read(bytes, suppressionsOf(Member.topLevel(name))))
                .filter(code -> code.name().equals(name));
    }

    private Suppressions suppressionsOf(String topLevel) {
        return suppressions.computeIfAbsent(
                topLevel,
                name -> Suppressions.parse(find(name + Suppressions.EXTENSION)
                        .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                        .orElse("")));
    }

    /**
     * The classes in the output folder, in order. There are none if it is not on a disk. Without {@code -d} it is the
     * working folder, which may hold anything, so only the trees of the classes being compiled are searched there.
     */
    List<String> inOutput(Set<String> compiled) {
        boolean working = output.equals(Optional.of(Path.of("").toAbsolutePath()));
        Set<String> trees = compiled.stream()
                .map(name -> name.substring(0, name.indexOf('/') + 1))
                .collect(Collectors.toSet());
        List<String> names = new ArrayList<>();
        output.ifPresent(root -> list(
                root, "", prefix -> !working || trees.contains(prefix.substring(0, prefix.indexOf('/') + 1)), names));
        Collections.sort(names);
        return names;
    }

    private static void list(Path folder, String prefix, Predicate<String> searched, List<String> names) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (name.endsWith(CLASS)) {
                    names.add(prefix + name.substring(0, name.length() - CLASS.length()));
                } else if (SourceVersion.isIdentifier(name)
                        && searched.test(prefix + name + "/")
                        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    list(entry, prefix + name + "/", searched, names);
                }
            }
        } catch (IOException | DirectoryIteratorException unreadable) {
            // The folder does not exist yet, or holds nothing that this build wrote.
        }
    }

    /** Keeps a class's suppressions beside its class file, or removes those that it no longer has. */
    public void keep(String topLevel, Suppressions kept) throws IOException {
        String file = topLevel + Suppressions.EXTENSION;
        if (kept.text().isEmpty()) {
            delete(file);
            return;
        }
        try (OutputStream out =
                filer.createResource(StandardLocation.CLASS_OUTPUT, "", file).openOutputStream()) {
            out.write(kept.text().getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Changes a class file of this project, if javac has written it. */
    public void rewrite(String name, UnaryOperator<byte[]> change) throws IOException {
        Optional<byte[]> old = readOutput(name + CLASS)
                .or(() -> output.isPresent() ? Optional.empty() : find(StandardLocation.CLASS_OUTPUT, "", name + CLASS))
                .filter(bytes -> bytes.length > 0);
        if (old.isEmpty()) return;
        byte[] changed = change.apply(old.get());
        if (Arrays.equals(changed, old.get())) return;
        try (OutputStream out = output.isPresent()
                ? Files.newOutputStream(output.get().resolve(name + CLASS))
                : filer.createResource(StandardLocation.CLASS_OUTPUT, "", name + CLASS)
                        .openOutputStream()) {
            out.write(changed);
        }
    }

    /**
     * Deletes a class that javac wrote before an error was found in it. Otherwise Maven's next run would skip it and
     * pass.
     */
    public void deleteClassFiles(String topLevel) throws IOException {
        delete(topLevel + CLASS);
    }

    private void delete(String file) throws IOException {
        if (output.isPresent()) Files.deleteIfExists(output.get().resolve(file));
    }

    private Optional<byte[]> readOutput(String file) {
        try {
            return output.isPresent()
                    ? Optional.of(Files.readAllBytes(output.get().resolve(file)))
                    : Optional.empty();
        } catch (IOException | InvalidPathException absent) {
            return Optional.empty();
        }
    }

    private Optional<byte[]> find(String file) {
        int slash = file.lastIndexOf('/');
        String packageName = file.substring(0, Math.max(slash, 0)).replace('/', '.');
        String simpleName = file.substring(slash + 1);
        return readOutput(file)
                .or(() -> find(StandardLocation.CLASS_PATH, packageName, simpleName))
                .or(() -> modules()
                        .flatMap(module -> Stream.of(StandardLocation.PATCH_MODULE_PATH, StandardLocation.MODULE_PATH)
                                .flatMap(location -> find(location, module + "/" + packageName, simpleName).stream()))
                        .findFirst());
    }

    private Stream<String> modules() {
        return elements.getAllModuleElements().stream()
                .map(module -> module.getQualifiedName().toString())
                .filter(name -> !name.isEmpty() && !name.startsWith("java.") && !name.startsWith("jdk."))
                .sorted();
    }

    private Optional<byte[]> find(JavaFileManager.Location location, String packageName, String simpleName) {
        try (InputStream in =
                filer.getResource(location, packageName, simpleName).openInputStream()) {
            return Optional.of(in.readAllBytes());
        } catch (IOException | RuntimeException absent) {
            // File managers differ in what they throw for a location that they do not have.
            return Optional.empty();
        }
    }
}
