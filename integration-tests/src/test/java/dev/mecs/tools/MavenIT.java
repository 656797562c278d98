package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real Maven, with the poms of the docs. */
class MavenIT extends BuildToolChecks {
    private static final Repository REPOSITORY = new Repository("maven");

    @BeforeAll
    static void prepare() throws IOException {
        REPOSITORY.install();
    }

    @Test
    void viewsInKotlinRun() throws Exception {
        KotlinGame game = new KotlinGame(folder);
        game.write();
        String pom = Tools.blocks("builds.md", "xml").get(0);
        String kotlin = Matcher.quoteReplacement(Tools.recipe("Kotlin", "xml").get(0));
        Tools.write(folder.resolve("sim/pom.xml"), pom);
        Tools.write(
                folder.resolve("client/pom.xml"),
                pom.replace(">game<", ">client<").replaceFirst("(?s)<dependencies>.*</build>", kotlin));
        Tools.write(buildFile(), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>demo</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>
                  <modules><module>sim</module><module>client</module></modules>
                </project>
                """);

        // Kotlin's daemon would outlive the test.
        assertThat(run(Tools.JDK, List.of("-Dkotlin.compiler.daemon=false", "compile"))
                        .succeeded())
                .doesNotContain("MECS");

        game.assertViewsRun("sim/target/classes", "client/target/classes");
    }

    @Override
    void addLombok() throws IOException {
        List<String> blocks = Tools.recipe("Lombok", "xml");
        Files.writeString(
                buildFile(),
                Files.readString(buildFile())
                        .replace("</dependencies>", blocks.get(0) + "</dependencies>")
                        .replace("</annotationProcessorPaths>", blocks.get(1) + "</annotationProcessorPaths>"));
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
        return run(Tools.JDK, List.of("compile"));
    }

    @Override
    List<String> starterOptions() {
        return List.of();
    }

    @Override
    List<Object> tool() {
        return REPOSITORY.maven();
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
