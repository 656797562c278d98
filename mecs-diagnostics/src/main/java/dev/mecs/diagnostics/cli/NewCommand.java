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
@Command(name = "new", description = "Writes a small game with a window, a server and a test, to play at once.")
final class NewCommand implements Callable<Integer> {
    private static final List<String> COMMON = List.of("README.md", ".gitignore");
    private static final String PREFABS = "src/main/prefabs/game/Things.json";

    /** A game's sources. Their templates are in a folder of that name. */
    private record Game(String name, List<String> classes, String test) {
        Stream<String> files() {
            return Stream.concat(
                    classes.stream().map(type -> "src/main/java/game/" + type + ".java"),
                    Stream.of(PREFABS, "src/test/java/game/" + test + ".java"));
        }
    }

    private static final Game FULL = new Game("game", List.of("Gems", "Screen", "Window", "Main"), "GemsTest");
    private static final Game MINIMAL = new Game("minimal", List.of("Balls", "Screen", "Main"), "BallsTest");

    private record Tool(List<String> files, String libraries, String run, String test, String dev, String join) {}

    private static final Tool MAVEN = new Tool(
            List.of("pom.xml"),
            "libraries.xml",
            "mvn -q compile exec:java",
            "mvn test",
            "mvn -q -Pdev",
            "mvn -q -Pdev -Dexec.args=");
    private static final Tool GRADLE = new Tool(
            List.of("build.gradle", "settings.gradle"),
            "libraries.gradle",
            "gradle -q run",
            "gradle test",
            "gradle -q --console=plain dev",
            "gradle -q --console=plain dev -Pargs=");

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
        List<String> files = Stream.of(tool.files.stream(), COMMON.stream(), game().files())
                .flatMap(part -> part)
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
        out.println("  " + tool.run);
        out.println("  " + tool.test);
        out.println("To have each saved change in the running game at once, use " + tool.dev);
        return 0;
    }

    /** Writes all or none, since a file that stayed would make the next attempt refuse the folder. */
    private void write(List<String> files, Tool tool) throws IOException {
        List<Path> written = new ArrayList<>();
        try {
            for (String file : files) {
                Path target = folder.resolve(file);
                String text = template(file)
                        .replace("@ABOUT@\n", gameTemplate("about.md"))
                        .replace("@LIBRARIES@\n", minimal ? "" : gameTemplate(tool.libraries))
                        .replace("@JOIN@", tool.join)
                        .replace("@VERSION@", Mecs.Version.number())
                        .replace("@NAME@", name())
                        .replace("@DEV@", tool.dev)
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

    private Game game() {
        return minimal ? MINIMAL : FULL;
    }

    private String template(String file) {
        // Templates have no leading dot, because Maven leaves a .gitignore out of a jar.
        String name = file.replaceFirst("^(.*/|\\.)", "");
        return file.startsWith("src/") ? gameTemplate(name) : bundled(name);
    }

    private String gameTemplate(String name) {
        return bundled(game().name + "/" + name);
    }

    /** A checkout on Windows may have changed a template's line ends. */
    private static String bundled(String path) {
        return BundledFiles.text(NewCommand.class, "starter/" + path).replace("\r\n", "\n");
    }
}
