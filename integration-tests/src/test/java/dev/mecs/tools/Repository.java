package dev.mecs.tools;

import dev.mecs.testing.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Maven repository under target with this build's jars, so that nothing is installed into the user's. */
final class Repository {
    /** The user's own, which has most of what else the builds need. It is only read. */
    static final URI USERS = Path.of(System.getProperty("mecs.localRepository")).toUri();

    final Path folder;

    /** Each tool has its own, since their tests run side by side. */
    Repository(String tool) {
        folder = Path.of("target", tool + "-repository").toAbsolutePath();
    }

    void install() throws IOException {
        Folders.delete(folder.resolve("dev/mecs"));
        install("mecs-parent", "pom", Tools.ROOT.resolve("pom.xml"));
        for (String module : List.of("mecs-annotations", "mecs-runtime", "mecs-processor")) {
            String pom = module.equals("mecs-processor") ? "dependency-reduced-pom.xml" : "pom.xml";
            install(module, "pom", Tools.ROOT.resolve(module).resolve(pom));
            install(module, "jar", Tools.jar(module));
        }
    }

    private void install(String artifact, String extension, Path file) throws IOException {
        Path version = Files.createDirectories(folder.resolve("dev/mecs/" + artifact + "/" + Tools.VERSION));
        Files.copy(file, version.resolve(artifact + "-" + Tools.VERSION + "." + extension));
    }
}
