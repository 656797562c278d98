package dev.mecs.tools;

import dev.mecs.testing.Folders;
import java.io.File;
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
        writeSettings();
    }

    /** Maven, with the options that make it use this repository. */
    List<Object> maven() {
        Path maven =
                Path.of(System.getProperty("mecs.mavenHome"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        return List.of(maven, "-B", "-ntp", "-gs", folder.resolve("settings.xml"), "-Dmaven.repo.local=" + folder);
    }

    private void writeSettings() throws IOException {
        String repository = """
                <id>users</id><url>%s</url>
                <releases><checksumPolicy>ignore</checksumPolicy></releases>
                <snapshots><enabled>false</enabled></snapshots>
                """.formatted(USERS);
        Tools.write(folder.resolve("settings.xml"), """
                <settings><profiles><profile>
                  <id>users</id><activation><activeByDefault>true</activeByDefault></activation>
                  <repositories><repository>%1$s</repository></repositories>
                  <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
                </profile></profiles></settings>
                """.formatted(repository));
    }

    private void install(String artifact, String extension, Path file) throws IOException {
        Path version = Files.createDirectories(folder.resolve("dev/mecs/" + artifact + "/" + Tools.VERSION));
        Files.copy(file, version.resolve(artifact + "-" + Tools.VERSION + "." + extension));
    }
}
