package dev.mecs.tools;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.BeforeAll;

/** The real Maven, with the poms of the docs. */
class MavenIT extends BuildToolChecks {
    private static final Repository REPOSITORY = new Repository("maven");
    private static final Path SETTINGS = REPOSITORY.folder.resolve("settings.xml");

    @BeforeAll
    static void prepare() throws IOException {
        REPOSITORY.install();
        String repository = """
                <id>users</id><url>%s</url>
                <releases><checksumPolicy>ignore</checksumPolicy></releases>
                <snapshots><enabled>false</enabled></snapshots>
                """.formatted(Repository.USERS);
        Tools.write(SETTINGS, """
                <settings><profiles><profile>
                  <id>users</id><activation><activeByDefault>true</activeByDefault></activation>
                  <repositories><repository>%1$s</repository></repositories>
                  <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
                </profile></profiles></settings>
                """.formatted(repository));
    }

    @Override
    void setUp(boolean withAssets) throws IOException {
        String pom = Tools.blocks("builds.md", "xml").get(0);
        String plugins =
                Matcher.quoteReplacement(Tools.blocks("builds.md", "xml").get(1));
        Tools.write(
                folder.resolve("pom.xml"), withAssets ? pom.replaceFirst("(?s)<plugins>.*</plugins>", plugins) : pom);
    }

    @Override
    Tools.Run compile() throws Exception {
        return maven(List.of("compile"));
    }

    private Tools.Run maven(List<String> arguments) throws Exception {
        return run(Tools.JDK, arguments);
    }

    @Override
    List<String> starterOptions() {
        return List.of();
    }

    @Override
    List<Object> tool() {
        Path maven =
                Path.of(System.getProperty("mecs.mavenHome"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        return List.of(maven, "-B", "-ntp", "-gs", SETTINGS, "-Dmaven.repo.local=" + REPOSITORY.folder);
    }

    @Override
    List<String> prefabBlocks() throws IOException {
        return Tools.blocks("builds.md", "xml").subList(2, 4);
    }

    @Override
    Path buildFile() {
        return folder.resolve("pom.xml");
    }

    @Override
    Path classes() {
        return folder.resolve("target/classes");
    }

    @Override
    Path generated() {
        return folder.resolve("target/generated-sources/annotations");
    }
}
