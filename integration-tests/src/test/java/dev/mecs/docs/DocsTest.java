package dev.mecs.docs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
    static List<Example> examples() throws IOException {
        return Page.all().stream().flatMap(page -> Example.on(page).stream()).toList();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleDoesWhatItsPageSays(Example example, @TempDir Path folder) throws Exception {
        Compilation compilation = compile(example, folder.resolve("prefabs"));
        if (example.expected() == null) {
            assertThat(compilation).succeededWithoutWarnings();
        } else if (example.expected().startsWith("[MECS")) {
            List<String> messages = compilation.diagnostics().stream()
                    .map(diagnostic -> diagnostic.getMessage(Locale.ROOT).replace("\n  ", "\n"))
                    .filter(message -> !message.equals("warnings found and -Werror specified"))
                    .toList();
            assertThat(messages).hasSize(1);
            assertThat(messages.get(0)).startsWith(example.expected().strip());
        } else {
            String mainClass = example.source().replaceFirst("(?s)package (\\w+);.*?class (\\w+).*", "$1.$2");
            assertThat(run(Build.writeClasses(compilation, folder), mainClass)).isEqualTo(example.expected());
        }
    }

    private static Compilation compile(Example example, Path prefabs) throws IOException {
        if (example.prefabs() == null) return Build.compile(example.source());
        Path file = prefabs.resolve(example.prefabFile());
        Files.createDirectories(file.getParent());
        Files.writeString(file, example.prefabs());
        return Build.javac()
                .withOptions("-Xlint:all,-path", "-Werror", "-Amecs.prefabs=" + prefabs)
                .compile(Build.source(example.source()));
    }

    private static String run(Path classes, String mainClass) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader = Build.load(classes)) {
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            loader.loadClass(mainClass).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(original);
        }
        return printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
}
