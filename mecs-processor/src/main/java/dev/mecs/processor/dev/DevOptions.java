package dev.mecs.processor.dev;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The command line of {@link DevMode}.
 *
 * @param libraries this process's class path, without what the project's own build has made
 */
record DevOptions(
        Path project,
        List<String> compilerOptions,
        List<String> jvmOptions,
        List<Path> libraries,
        String mainClass,
        List<String> arguments) {
    static final String USAGE = """
            Usage: DevMode [OPTION...] MAIN_CLASS [ARGUMENT...]
              --project=DIR  the folder that has src/main/java. The default is the working folder
              -Akey=value    an option of the processor. -Amecs.prefabs is src/main/prefabs, if that exists
              -Coption       an option of javac, such as -C-parameters
              -Joption       an option of the game's JVM, such as -J-Xmx1g""";

    private static final String PROJECT = "--project=";
    private static final String PREFABS = "-Amecs.prefabs=";
    private static final String ASSETS = "-Amecs.assets=";

    static DevOptions parse(String[] args) {
        Path project = Path.of("");
        List<String> compiler = new ArrayList<>();
        List<String> jvm = new ArrayList<>();
        int at = 0;
        for (; at < args.length && args[at].startsWith("-"); at++) {
            String option = args[at];
            if (option.startsWith(PROJECT)) {
                project = Path.of(option.substring(PROJECT.length()));
            } else if (option.startsWith("-A")) {
                compiler.add(option);
            } else if (option.startsWith("-C")) {
                compiler.add(option.substring(2));
            } else if (option.startsWith("-J")) {
                jvm.add(option.substring(2));
            } else {
                throw new IllegalArgumentException("There is no option " + option + ".");
            }
        }
        if (at == args.length) throw new IllegalArgumentException("Give the game's main class.");
        Path root = project.toAbsolutePath().normalize();
        if (!Files.isDirectory(root.resolve("src/main/java"))) {
            throw new IllegalArgumentException(root + " has no src/main/java. Give the game's folder with --project.");
        }
        if (valueOf(compiler, PREFABS).isEmpty() && Files.isDirectory(root.resolve("src/main/prefabs"))) {
            compiler.add(PREFABS + root.resolve("src/main/prefabs"));
        }
        return new DevOptions(
                root, compiler, jvm, librariesOf(root), args[at], List.of(args).subList(at + 1, args.length));
    }

    private static List<Path> librariesOf(Path project) {
        List<Path> built = Stream.of("target/classes", "build/classes/java/main", "build/resources/main")
                .map(project::resolve)
                .toList();
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().normalize())
                .filter(entry -> !built.contains(entry))
                .toList();
    }

    private static Optional<Path> valueOf(List<String> options, String prefix) {
        return options.stream()
                .filter(option -> option.startsWith(prefix))
                .map(option -> Path.of(option.substring(prefix.length())).toAbsolutePath())
                .findFirst();
    }

    Path sources() {
        return project.resolve("src/main/java");
    }

    Path resources() {
        return project.resolve("src/main/resources");
    }

    Optional<Path> prefabs() {
        return valueOf(compilerOptions, PREFABS);
    }

    Optional<Path> assets() {
        return valueOf(compilerOptions, ASSETS);
    }

    /** The libraries as a class path, after that folder. */
    String classPathWith(Path first) {
        return Stream.concat(Stream.of(first), libraries.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
