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
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs new} command, which writes a starter project. */
@Command(name = "new", description = "Writes a small game with a window, a server and a test, to play at once.")
final class NewCommand implements Callable<Integer> {
    private static final List<String> COMMON = List.of("README.md", ".gitignore");
    private static final String PREFABS = "src/main/prefabs/game/Things.json";

    /** A game's own files. Their templates are in a folder of that name. */
    private record Game(String name, List<String> classes, String test, List<String> others) {
        List<String> files() {
            List<String> files = new ArrayList<>(others);
            classes.forEach(type -> files.add("src/main/java/game/" + type + ".java"));
            files.add(PREFABS);
            files.add("src/test/java/game/" + test + ".java");
            return files;
        }
    }

    private static final Game FULL =
            new Game("game", List.of("Gems", "Screen", "Window", "Main"), "GemsTest", List.of("Dockerfile"));
    private static final Game MINIMAL = new Game("minimal", List.of("Balls", "Screen", "Main"), "BallsTest", List.of());

    /** A build tool's files, its template of the full game's libraries, and its text for each placeholder. */
    private record Tool(List<String> files, String libraries, Map<String, String> words) {}

    private static final Tool MAVEN = new Tool(
            List.of("pom.xml"),
            "libraries.xml",
            Map.of(
                    "@RUN@", "mvn -q compile exec:java",
                    "@TEST@", "mvn test",
                    "@DEV@", "mvn -q -Pdev",
                    "@JOIN@", "mvn -q -Pdev -Dexec.args=",
                    "@PACKAGE@", "mvn -q package",
                    "@JAR@", "target/@NAME@.jar",
                    "@APP@", "mvn -q -Papp verify",
                    "@APPS@", "target/app"));
    private static final Tool GRADLE = new Tool(
            List.of("build.gradle", "settings.gradle"),
            "libraries.gradle",
            Map.of(
                    "@RUN@", "gradle -q run",
                    "@TEST@", "gradle test",
                    "@DEV@", "gradle -q --console=plain dev",
                    "@JOIN@", "gradle -q --console=plain dev -Pargs=",
                    "@PACKAGE@", "gradle jar",
                    "@JAR@", "build/libs/@NAME@.jar",
                    "@APP@", "gradle app",
                    "@APPS@", "build/app"));

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The project's folder. No file in it is replaced.")
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Path folder;

    @Option(names = "--gradle", description = "Builds with Gradle instead of Maven.")
    boolean gradle;

    @Option(names = "--minimal", description = "Writes a game that only prints, with no window and no server.")
    boolean minimal;

    @Override
    public Integer call() throws IOException {
        Tool tool = gradle ? GRADLE : MAVEN;
        List<String> files = Stream.of(tool.files, COMMON, game().files())
                .flatMap(List::stream)
                .toList();
        for (String file : files) {
            if (Files.exists(folder.resolve(file))) {
                throw new CommandFailure(
                        folder.resolve(file) + " exists already, so nothing was written. Give a new folder.");
            }
        }
        write(files, tool);
        PrintWriter out = spec.commandLine().getOut();
        out.println("Wrote a game into " + Terminal.sanitize(folder) + ". There, run it and test it:");
        out.println(fill("  @RUN@", tool));
        out.println(fill("  @TEST@", tool));
        out.println(fill("To have each saved change in the running game at once, use @DEV@", tool));
        out.println("README.md says what is where, and how to ship the game.");
        return 0;
    }

    /** Writes all or none, since a file that stayed would make the next attempt refuse the folder. */
    private void write(List<String> files, Tool tool) throws IOException {
        List<Path> written = new ArrayList<>();
        try {
            for (String file : files) {
                Path target = folder.resolve(file);
                String text = fill(template(file), tool);
                Files.createDirectories(target.toAbsolutePath().getParent());
                AtomicFile.write(target, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
                written.add(target);
            }
        } catch (IOException e) {
            for (Path file : written) Files.delete(file);
            throw e;
        }
    }

    private String fill(String template, Tool tool) {
        String text = template.replace("@ABOUT@\n", gameTemplate("about.md"))
                .replace("@LIBRARIES@\n", minimal ? "" : gameTemplate(tool.libraries));
        for (Map.Entry<String, String> word : tool.words.entrySet()) {
            text = text.replace(word.getKey(), word.getValue());
        }
        return text.replace("@VERSION@", Mecs.Version.number()).replace("@NAME@", name());
    }

    /** The project's name: the folder's name, reduced to the characters that a build file allows. */
    private String name() {
        String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return name.isEmpty() ? "game" : name;
    }

    private Game game() {
        return minimal ? MINIMAL : FULL;
    }

    private String template(String file) {
        // Templates have no leading dot, because Maven leaves a .gitignore out of a jar.
        String name = file.replaceFirst("^(.*/|\\.)", "");
        return game().files().contains(file) ? gameTemplate(name) : bundled(name);
    }

    private String gameTemplate(String name) {
        return bundled(game().name + "/" + name);
    }

    /** A checkout on Windows may have changed a template's line ends. */
    private static String bundled(String path) {
        return BundledFiles.text(NewCommand.class, "starter/" + path).replace("\r\n", "\n");
    }
}
