package dev.mecs.prefabs;

import com.google.testing.compile.Compilation;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A game with a field of every type, and a folder of prefab files for it. */
record Dungeon(Path folder) {
    static final String GAME = """
            package demo;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            public final class Game {
                public enum Mood { WILD, CALM }
                public record Point(float x, float y) {}
                @Component public record Health(int points, int max) {}
                @Component public record Enemy() {}
                @Component(toggled = true) public record Weapon(int rounds) {}
                @Component public record Box(Point min, Point max) {}
                @Component public record Every(
                        boolean flag, byte tiny, short small, char letter, int whole, long big, float single,
                        double wide, Entity entity, Mood mood, @Capacity(40) String text, @Capacity(3) Point[] path,
                        @Capacity(2) long[] longs) {}
                @Component record Secret() {}
                @Component(singleton = true) record Score(int points) {}
                private Game() {}
            %s}
            """;

    Dungeon with(String path, String text) throws IOException {
        Files.writeString(file(path), text);
        return this;
    }

    Path file(String path) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return folder.resolve(path);
    }

    /** Hidden, so that the report's own JSON is not taken for prefabs. */
    Path reports() {
        return folder.resolve(".reports");
    }

    Compilation compile(String members, String... otherSources) {
        return Build.javac()
                .withOptions("-Xlint:all,-path", "-Werror", "-Amecs.prefabs=" + folder, "-Amecs.report=" + reports())
                .compile(Stream.concat(Stream.of(GAME.formatted(members)), Stream.of(otherSources))
                        .map(Build::source)
                        .toList());
    }

    GameRegistry game(String members, String... otherSources) throws ReflectiveOperationException {
        return Build.registry(Build.load(compile(members, otherSources)), "demo.Game");
    }

    List<String> errors(String members, String... otherSources) {
        return compile(members, otherSources).errors().stream()
                .map(error -> error.getMessage(Locale.ROOT))
                .toList();
    }
}
