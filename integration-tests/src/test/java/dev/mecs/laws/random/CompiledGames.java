package dev.mecs.laws.random;

import com.google.testing.compile.Compilation;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;

/** Some random games, compiled by one run of javac and loaded. */
final class CompiledGames implements AutoCloseable {
    /** Set by tools/mutate-skipping, which plays the same games many times: a folder that keeps them compiled. */
    private static final String CACHE = System.getProperty("mecs.laws.cache");

    private final Path folder;
    private final URLClassLoader loader;

    CompiledGames(List<RandomGame> games) throws IOException {
        if (CACHE == null) {
            folder = Build.writeClasses(compile(games), Files.createTempDirectory("mecs-games"));
        } else {
            folder = Path.of(CACHE, games.get(0).packageName());
            if (!Files.exists(folder)) Build.writeClasses(compile(games), folder);
        }
        loader = Build.load(folder);
    }

    private static Compilation compile(List<RandomGame> games) {
        Compilation compilation =
                Build.compile(games.stream().map(RandomGame::source).toArray(String[]::new));
        for (Diagnostic<?> error : compilation.errors()) {
            for (RandomGame game : games) {
                if (error.toString().contains(game.packageName())) throw game.failure(new AssertionError(error));
            }
        }
        return compilation;
    }

    GameRegistry registry(RandomGame game) throws ReflectiveOperationException {
        return Build.registry(loader, game.packageName() + ".Game");
    }

    @Override
    public void close() throws IOException {
        loader.close();
        if (CACHE == null) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
