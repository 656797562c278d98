package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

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

    @Test
    void theTutorialPrintsWhatItSays() throws Exception {
        setUp(false);
        Tools.write(
                folder.resolve("src/main/java/demo/Ships.java"),
                Tools.blocks("tutorial.md", "java").get(0));
        List<String> command =
                List.of(Tools.blocks("tutorial.md", "sh").get(1).strip().split(" "));

        String log = maven(command.subList(1, command.size())).succeeded();

        assertThat(log.replaceAll("\u001b\\[0m", ""))
                .isEqualTo(Tools.blocks("tutorial.md", "text").get(0));
    }

    @Override
    void setUp(boolean withAssets) throws IOException {
        String pom = Tools.blocks("tutorial.md", "xml").get(0);
        String plugins =
                Matcher.quoteReplacement(Tools.blocks("builds.md", "xml").get(0));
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
    Tools.Run run(Path jdk, List<String> arguments) throws Exception {
        Path maven =
                Path.of(System.getProperty("mecs.mavenHome"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        return Tools.runOn(
                jdk,
                folder,
                maven,
                "-B",
                "-ntp",
                "-gs",
                SETTINGS,
                "-Dmaven.repo.local=" + REPOSITORY.folder,
                arguments);
    }

    @Override
    List<String> prefabBlocks() throws IOException {
        return Tools.blocks("builds.md", "xml").subList(1, 3);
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
