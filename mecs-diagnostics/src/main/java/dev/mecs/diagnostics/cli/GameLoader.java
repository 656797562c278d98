package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.Simulation;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a game from a class path. It shares the runtime with this jar and nothing else, so that the game keeps its own
 * versions of libraries such as Jackson.
 */
final class GameLoader extends URLClassLoader {
    private GameLoader(URL[] entries) {
        super(entries, ClassLoader.getPlatformClassLoader());
    }

    static GameLoader of(String classPath) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            for (Path path : expand(entry)) entries.add(path.toUri().toURL());
        }
        return new GameLoader(entries.toArray(URL[]::new));
    }

    /** As for the java command, a final * stands for the jars in a folder, and a missing entry is ignored. */
    private static List<Path> expand(String entry) throws IOException {
        if (!entry.endsWith("*")) {
            return List.of(Path.of(entry));
        }
        Path folder = Path.of(entry.substring(0, entry.length() - 1));
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    /** The class of a binary or a canonical name. It is not initialised. */
    static Optional<Class<?>> find(String name, @Nullable ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (ClassNotFoundException perhapsNested) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? Optional.empty() : find(name.substring(0, dot) + '$' + name.substring(dot + 1), loader);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        boolean shared = name.startsWith("dev.mecs.runtime.") || name.startsWith("dev.mecs.annotations.");
        return shared ? Simulation.class.getClassLoader().loadClass(name) : super.findClass(name);
    }
}
