package dev.mecs.processor;

import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** The runtime is built before the processor, so what is generated for its own records is checked in. */
class BuiltInAccessorsTest {
    private static final Path RECORDS = Path.of("../mecs-runtime/src/main/java/dev/mecs/runtime");
    private static final Path CHECKED_IN = Path.of("../mecs-runtime/src/generated/java");
    private static final String REFRESH = "mecs-runtime/src/generated is out of date. Refresh it with\n"
            + "  mvn -pl integration-tests -am test -Dtest=BuiltInAccessorsTest -Dsurefire.failIfNoSpecifiedTests=false"
            + " -Dmecs.refresh=true";

    @Test
    void areWhatTheProcessorGenerates() throws IOException {
        Map<Path, String> generated = generate();
        if (Boolean.getBoolean("mecs.refresh")) {
            replaceCheckedIn(generated);
        }

        assertWithMessage(REFRESH).that(checkedIn()).containsExactlyElementsIn(generated.keySet());
        for (Map.Entry<Path, String> file : generated.entrySet()) {
            assertWithMessage("%s\n%s", REFRESH, file.getKey())
                    .that(Files.readString(file.getKey()))
                    .isEqualTo(file.getValue());
        }
    }

    private static Map<Path, String> generate() throws IOException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (String name : List.of("ChildOf", "Owner", "PlayerJoined", "PlayerLeft", "VisibleTo")) {
            sources.add(JavaFileObjects.forSourceString(
                    "dev.mecs.runtime." + name, Files.readString(RECORDS.resolve(name + ".java"))));
        }
        Compilation compilation = Build.javac().withOptions("-nowarn").compile(sources);
        assertThat(compilation).succeeded();
        Map<Path, String> files = new TreeMap<>();
        for (JavaFileObject file : compilation.generatedSourceFiles()) {
            String path = file.toUri().getPath().replace("/SOURCE_OUTPUT/", "");
            files.put(CHECKED_IN.resolve(path), file.getCharContent(true).toString());
        }
        return files;
    }

    private static List<Path> checkedIn() throws IOException {
        try (Stream<Path> files = Files.walk(CHECKED_IN)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static void replaceCheckedIn(Map<Path, String> generated) throws IOException {
        for (Path file : checkedIn()) {
            Files.delete(file);
        }
        for (Map.Entry<Path, String> file : generated.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.writeString(file.getKey(), file.getValue());
        }
    }
}
