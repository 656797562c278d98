package dev.mecs.tools;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import org.junit.jupiter.api.BeforeAll;

/** The real Maven, with the poms of the docs. */
class MavenIT extends BuildToolChecks {
    private static final Repository REPOSITORY = new Repository("maven");

    @BeforeAll
    static void prepare() throws IOException {
        REPOSITORY.install();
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
