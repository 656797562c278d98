package dev.mecs.processor.fixes;

import com.google.testing.compile.Compilation;
import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * A small game, in a package of its own so that many share one run of javac. The first line of its text annotates the
 * class {@code Demo}, and the others are its members. A line {@code -- name} starts another file: one of Java in that
 * package, a prefab file at that path, or the rows of an asset database if the name is {@code sql}. Everywhere,
 * {@code demo} stands for the game's package.
 */
record Program(int number, String text) {
    private static final String HEADER = """
            package %s;
            import dev.mecs.annotations.*; import dev.mecs.runtime.*; import java.util.*;
            import dev.mecs.processor.fixes.parts.*; import dev.mecs.processor.fixes.parts.Parts.*;
            """;

    /** What javac says of each program, with each message on one line. */
    static Map<Program, List<String>> compile(List<Program> programs, Path folder) throws IOException {
        Map<Program, List<String>> messages = new HashMap<>();
        List<Program> shared = new ArrayList<>();
        for (Program program : programs) {
            // A compilation has one asset database.
            if (program.text.contains("\n-- sql\n")) messages.putAll(run(List.of(program), folder));
            else shared.add(program);
        }
        // Some mistakes keep javac from the method bodies, so the programs that it was silent about run again.
        while (!shared.isEmpty()) {
            messages.putAll(run(shared, folder));
            if (!shared.removeIf(program -> !messages.get(program).isEmpty())) break;
        }
        return messages;
    }

    private static Map<Program, List<String>> run(List<Program> programs, Path parent) throws IOException {
        Path folder = Files.createTempDirectory(parent, "run");
        List<JavaFileObject> sources = new ArrayList<>();
        List<String> options = new ArrayList<>(List.of("-Xmaxerrs", "1000", "-Xmaxwarns", "1000"));
        for (Program program : programs) program.addTo(sources, options, folder);
        Compilation compilation = Build.javac().withOptions(options).compile(sources);

        Map<Program, List<String>> messages = new HashMap<>();
        programs.forEach(program -> messages.put(program, new ArrayList<>()));
        for (Diagnostic<?> diagnostic : compilation.diagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.NOTE) continue;
            String printed = diagnostic.toString();
            List<Program> named = programs.stream()
                    .filter(program -> printed.contains(program.packageName()))
                    .toList();
            // One that names no program counts against all of them.
            for (Program program : named.isEmpty() ? programs : named) {
                messages.get(program).add(program.withPlainNames(diagnostic.getMessage(Locale.ROOT)));
            }
        }
        return messages;
    }

    private String packageName() {
        return "demo" + number + "x";
    }

    // The class has the number too, since a compilation prints equal messages only once.
    private String withOwnNames() {
        return text.replaceAll("\\bdemo\\b", packageName()).replace("Demo", "Demo" + number);
    }

    private String withPlainNames(String message) {
        return message.replace(packageName(), "demo")
                .replace("Demo" + number, "Demo")
                .replaceAll("\\s+", " ");
    }

    private void addTo(List<JavaFileObject> sources, List<String> options, Path folder) throws IOException {
        String[] files = withOwnNames().split("(?m)^-- ");
        String game = files[0].replaceFirst("\n", " public class Demo" + number + " {\n") + "}";
        sources.add(Build.source(HEADER.formatted(packageName()) + game));
        for (int i = 1; i < files.length; i++) {
            String[] file = files[i].split("\n", 2);
            if (file[0].equals("sql")) {
                Path script =
                        Files.writeString(folder.resolve("assets.sql"), AssetTables.script(packageName()) + file[1]);
                options.add("-Amecs.assets=" + script);
            } else if (file[0].endsWith(".json")) {
                Path path = folder.resolve(file[0]);
                Files.createDirectories(path.getParent());
                Files.writeString(path, file[1]);
                options.add("-Amecs.prefabs=" + folder);
            } else {
                sources.add(Build.source(HEADER.formatted(file[0]) + file[1]));
            }
        }
    }
}
