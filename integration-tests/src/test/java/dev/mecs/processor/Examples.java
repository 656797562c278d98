package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.truth.StandardSubjectBuilder;
import com.google.testing.compile.Compilation;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import dev.mecs.testing.Folders;
import dev.mecs.testing.Sarif;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;

/** Checks tables of {@link Example}s. */
final class Examples {
    private static final String MARK = "// <- ";

    private static final Set<String> NEED_BODIES = Set.of("MECS007", "MECS008");

    /** Ends the title of a row whose mistake shows only in the compiler's trees. */
    private static final String JAVAC_ONLY = "(javac only)";

    private Examples() {}

    /**
     * Each row earns one error and nothing else, from javac and from ecj. The guilty line ends in {@code // <- names =>
     * fix}: what the error's first line must hold, and then what its other lines must, each separated by commas.
     */
    static Stream<DynamicTest> refused(String code, String rows) {
        return Example.table(rows).stream().map(row -> dynamicTest(row.title(), () -> assertRefused(code, row)));
    }

    private static void assertRefused(String code, Example row) throws IOException {
        Compilation compilation = Build.javac().compile(row.sources("demo"));
        StandardSubjectBuilder check = assertWithMessage("%s gave:\n%s", row.title(), compilation.diagnostics());
        check.that(compilation.diagnostics().size()).isEqualTo(1);
        check.that(compilation.errors()).hasSize(1);

        Diagnostic<? extends JavaFileObject> error = compilation.errors().get(0);
        String[] message = error.getMessage(Locale.ROOT).split("\n", 2);
        check.that(message[0]).startsWith("[" + code + "] ");
        check.that(message[0]).endsWith(".");
        check.withMessage("a fix follows").that(message).hasLength(2);

        String line = guiltyLine(error);
        check.that(line).contains(MARK);
        String[] expected = line.substring(line.indexOf(MARK) + MARK.length()).split(" => ");
        for (int part = 0; part < expected.length; part++) {
            for (String words : expected[part].split(", ")) {
                check.that(message[part]).contains(words);
            }
        }
        if (!NEED_BODIES.contains(code) && !row.title().endsWith(JAVAC_ONLY)) {
            assertEcjAgrees(row, message[0], error);
        }
    }

    private static void assertEcjAgrees(Example row, String summary, Diagnostic<? extends JavaFileObject> error)
            throws IOException {
        Path folder = Files.createTempDirectory("ecj");
        try {
            Project.Run run = new Project(folder, "-Amecs.report=" + folder).runEcjAsTool(row.sources("demo"));
            StandardSubjectBuilder check = assertWithMessage("%s under ecj gave:\n%s", row.title(), run.log());
            String file = Pattern.quote(Path.of(error.getSource().getName()).toString());
            check.that(run.succeeded()).isFalse();
            check.that(run.log()).containsMatch(file + ":\\d+: error: " + Pattern.quote(summary));
            // ecj marks a parameter from the start of the list: it then numbers an earlier line, and quotes on to this.
            boolean sameLine = run.log().contains(":" + error.getLineNumber() + ": error: " + summary);
            check.that(sameLine || run.log().contains(guiltyLine(error).strip()))
                    .isTrue();
            String place = run.log().replaceFirst("(?s).*(" + file + ":\\d+): error: \\[MECS.*", "src/$1");
            check.that(Sarif.places(folder)).containsExactly(place);
            check.that(run.log().split("\\[MECS", -1)).hasLength(2);
            check.that(run.log()).doesNotContain(folder.resolve("generated").toString());
        } finally {
            Folders.delete(folder);
        }
    }

    static String guiltyLine(Diagnostic<? extends JavaFileObject> error) throws IOException {
        assertWithMessage("the file of %s", error).that(error.getSource()).isNotNull();
        List<String> lines =
                error.getSource().getCharContent(true).toString().lines().toList();
        return lines.get((int) error.getLineNumber() - 1);
    }

    /** The game compiles without a warning, and ticks. */
    static void assertAccepted(String text) throws ReflectiveOperationException {
        Compilation compilation = Build.javac().compile(new Example("", text).sources("demo"));
        assertThat(compilation).succeededWithoutWarnings();
        try (Simulation sim = Simulation.builder(Build.registry(Build.load(compilation), "demo.Demo"))
                .build()) {
            sim.advance(3);
            assertThat(sim.tickNumber()).isEqualTo(3);
        }
    }
}
