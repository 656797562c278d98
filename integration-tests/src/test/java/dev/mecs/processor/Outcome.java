package dev.mecs.processor;

import com.google.testing.compile.Compilation;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * What a game came to after six ticks.
 *
 * @param sent the messages of the game's nested type {@code Say} that the last tick sent
 */
public record Outcome(List<String> systems, long checksum, int entities, List<String> sent) {
    public static Outcome of(Compilation compilation, String game) throws ReflectiveOperationException {
        return play(Build.load(compilation), game);
    }

    public static Outcome of(String game, Path... classPath) throws IOException, ReflectiveOperationException {
        try (URLClassLoader loader = Build.load(classPath)) {
            return play(loader, game);
        }
    }

    private static Outcome play(ClassLoader loader, String game) throws ReflectiveOperationException {
        GameRegistry registry = Build.registry(loader, game);
        try (Simulation sim = Simulation.builder(registry).seed(7).build()) {
            sim.advance(6);
            List<String> sent = Arrays.stream(loader.loadClass(game).getDeclaredClasses())
                    .filter(nested -> nested.getSimpleName().equals("Say"))
                    .flatMap(say -> sim.report().sent(say).stream())
                    .map(Object::toString)
                    .toList();
            return new Outcome(
                    registry.systems(), sim.checksum(), sim.entities().size(), sent);
        }
    }
}
