package dev.mecs.sample.bench.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The sources of a game in which each system writes its own component and reads two others. */
final class LargeGame {
    private static final String HEADER = "package large; import dev.mecs.annotations.*; import dev.mecs.runtime.*;\n";

    private LargeGame() {}

    /** Writes a file for each component and for each module, and gives their paths. */
    static List<Path> write(Path folder, int systems, int systemsPerModule) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int i = 0; i <= systems; i++) {
            files.add(file(folder, "Part" + i, "@Component record Part" + i + "(float x, float y, int count) {}"));
        }
        List<String> modules = new ArrayList<>();
        for (int first = 1; first <= systems; first += systemsPerModule) {
            String methods = IntStream.range(first, Math.min(first + systemsPerModule, systems + 1))
                    .mapToObj(i -> system(i, i - 1, i % systems + 1))
                    .collect(Collectors.joining());
            files.add(file(folder, "Module" + first, "final class Module" + first + " {\n" + methods + "}"));
            modules.add("Module" + first + ".class");
        }
        files.add(file(folder, "Large", "@EcsGame(modules = {" + String.join(", ", modules) + "}) class Large {}"));
        return files;
    }

    private static String system(int own, int lead, int next) {
        return String.format(Locale.ROOT, """
            @EcsSystem
            static void run%1$d(Part%1$dWriter own, Part%2$dReader lead, @Previous Part%3$dReader next, Tick tick) {
                float pull = (lead.x() + next.x()) / 2 - own.x();
                own.x(own.x() + pull * tick.seconds());
                if (Math.abs(pull) > own.y()) {
                    own.count(own.count() + 1);
                }
            }
            """, own, lead, next);
    }

    private static Path file(Path folder, String name, String type) throws IOException {
        return Files.writeString(folder.resolve(name + ".java"), HEADER + type);
    }
}
