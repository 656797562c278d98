package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;

/**
 * Checks a table of helper classes for MECS008 twice: in source, and as class files, which are read by other code. A
 * row is {@code == title} and the members of a class whose {@code run()} a system calls, or just one line of that
 * method.
 */
final class Helpers {
    private static final String SHARED = """
            enum Kind { A, B } record Cell(int x, Kind kind) {} static class Plain { int n; }
            static int n() { return 2; } static void use(Object value) {}""".replace("\n", " ");

    private Helpers() {}

    private record Row(String title, JavaFileObject file) {}

    static Stream<DynamicTest> check(String table, Path folder) throws IOException {
        List<Row> rows = new ArrayList<>();
        StringBuilder calls = new StringBuilder();
        for (String text : table.split("(?m)^(?=== |> )")) {
            String[] parts = text.substring(2).strip().split("\n", 2);
            String members = text.startsWith(">")
                    ? "public static void run() throws Exception {\n" + parts[0] + "\n}"
                    : parts[1];
            String name = "Helper" + rows.size();
            rows.add(new Row(
                    parts[0].strip(),
                    Build.source(Marked.in("lib", "public class " + name + " { " + SHARED + "\n" + members + "\n}"))));
            calls.append("@EcsSystem static void system%d() throws Exception { lib.%s.run(); }\n"
                    .formatted(rows.size(), name));
        }
        JavaFileObject game = Build.source(Marked.in("demo", "@EcsGame class Game {\n" + calls + "}"));
        List<JavaFileObject> helpers = rows.stream().map(Row::file).toList();

        Compilation together = Build.javac()
                .withOptions(List.of())
                .compile(Stream.concat(Stream.of(game), helpers.stream()).toList());
        Build.writeClasses(Build.javac().withOptions(List.of()).compile(helpers), folder);
        Compilation apart = Build.javac()
                .withOptions("-cp", folder + File.pathSeparator + System.getProperty("java.class.path"))
                .compile(game);

        return IntStream.range(0, rows.size())
                .mapToObj(i -> dynamicTest(rows.get(i).title(), () -> {
                    JavaFileObject file = rows.get(i).file();
                    Marked.assertOnlyMarked("MECS008", file, together);
                    assertThat(Marked.messagesAt(together, game, i + 2)).isEmpty();
                    String mark = Marked.text(file)
                            .lines()
                            .filter(line -> line.contains(Marked.MARK))
                            .findFirst()
                            .orElse("");
                    Marked.assertSays("MECS008", mark, Marked.messagesAt(apart, game, i + 2));
                }));
    }
}
