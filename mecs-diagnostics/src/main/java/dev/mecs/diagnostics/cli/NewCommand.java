package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.text.BundledFiles;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs new} command, which writes a starter project. */
@Command(name = "new", description = "Writes a starter project that builds, runs and tests at once.")
final class NewCommand implements Callable<Integer> {
    private static final List<String> COMMON = List.of(
            "README.md",
            ".gitignore",
            "src/main/java/game/Balls.java",
            "src/main/java/game/Screen.java",
            "src/main/java/game/Main.java",
            "src/main/prefabs/game/Things.json",
            "src/test/java/game/BallsTest.java");

    private record Tool(List<String> files, String run, String test) {}

    private static final Tool MAVEN = new Tool(List.of("pom.xml"), "mvn -q compile exec:java", "mvn test");
    private static final Tool GRADLE =
            new Tool(List.of("build.gradle", "settings.gradle"), "gradle -q run", "gradle test");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The project's folder. No file in it is replaced.")
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Path folder;

    @Option(names = "--gradle", description = "Builds with Gradle instead of Maven.")
    boolean gradle;

    @Override
    public Integer call() throws IOException {
        Tool tool = gradle ? GRADLE : MAVEN;
        List<String> files = Stream.concat(tool.files.stream(), COMMON.stream()).toList();
        for (String file : files) {
            if (Files.exists(folder.resolve(file))) {
                throw new CommandFailure(
                        folder.resolve(file) + " exists already, so nothing was written. Give a new folder.");
            }
        }
        write(files, tool);
        PrintWriter out = spec.commandLine().getOut();
        out.println("Wrote a game into " + Terminal.sanitize(folder) + ". There, run it and test it:");
        out.println("  " + tool.run);
        out.println("  " + tool.test);
        return 0;
    }

    /** Writes all or none, since a file that stayed would make the next attempt refuse the folder. */
    private void write(List<String> files, Tool tool) throws IOException {
        List<Path> written = new ArrayList<>();
        try {
            for (String file : files) {
                Path target = folder.resolve(file);
                String text = template(target)
                        .replace("@VERSION@", Mecs.Version.number())
                        .replace("@NAME@", name())
                        .replace("@RUN@", tool.run)
                        .replace("@TEST@", tool.test);
                Files.createDirectories(target.toAbsolutePath().getParent());
                AtomicFile.write(target, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
                written.add(target);
            }
        } catch (IOException e) {
            for (Path file : written) Files.delete(file);
            throw e;
        }
    }

    /** The project's name: the folder's name, reduced to the characters that a build file allows. */
    private String name() {
        String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return name.isEmpty() ? "game" : name;
    }

    private static String template(Path target) {
        // Templates have no leading dot, because Maven leaves a .gitignore out of a jar.
        String resource = "starter/" + target.getFileName().toString().replaceFirst("^\\.", "");
        return BundledFiles.text(NewCommand.class, resource);
    }
}
