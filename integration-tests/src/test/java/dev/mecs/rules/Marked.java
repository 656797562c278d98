package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;

/**
 * Sources whose guilty lines end in {@code // <- names => fix}: what the first line of the message must hold, and then
 * what its other lines must, each separated by commas.
 */
final class Marked {
    static final String MARK = "// <- ";

    private static final String IMPORTS =
            "import dev.mecs.annotations.*; import dev.mecs.runtime.*; import java.util.*;"
                    + " import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*;"
                    + " import java.util.concurrent.atomic.*; import java.nio.file.*; import java.time.*; ";

    private Marked() {}

    /** A file, with the usual imports on its first line. */
    static String in(String packageName, String types) {
        return "package " + packageName + "; " + IMPORTS + types;
    }

    /** Each marked line earns one diagnostic with this code, and no other line earns any. */
    static Compilation assertOnlyMarked(String code, String... sources) {
        List<JavaFileObject> files = Arrays.stream(sources).map(Build::source).toList();
        Compilation compilation = Build.javac().withOptions(List.of()).compile(files);
        for (JavaFileObject file : files) {
            assertOnlyMarked(code, file, compilation);
        }
        assertThat(compilation.diagnostics().stream()
                        .filter(found -> found.getSource() == null || !files.contains(found.getSource()))
                        .toList())
                .isEmpty();
        return compilation;
    }

    static void assertOnlyMarked(String code, JavaFileObject file, Compilation compilation) {
        List<String> lines = text(file).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            assertSays(code, lines.get(i), messagesAt(compilation, file, i + 1));
        }
    }

    static List<String> messagesAt(Compilation compilation, JavaFileObject file, int line) {
        return compilation.diagnostics().stream()
                .filter(found -> file.equals(found.getSource()) && found.getLineNumber() == line)
                .map(found -> found.getMessage(Locale.ROOT))
                .toList();
    }

    /** The messages are what the line's mark asks for, or none if it has no mark. */
    static void assertSays(String code, String line, List<String> messages) {
        assertWithMessage(line).that(messages).hasSize(line.contains(MARK) ? 1 : 0);
        for (String message : messages) {
            String[] parts = message.split("\n", 2);
            assertWithMessage(line).that(parts[0]).matches("\\[" + code + "] .*\\.");
            String[] expected =
                    line.substring(line.indexOf(MARK) + MARK.length()).split(" => ");
            for (int part = 0; part < expected.length; part++) {
                for (String words : expected[part].split(", ")) {
                    assertWithMessage(line).that(parts[part]).contains(words);
                }
            }
        }
    }

    static String text(JavaFileObject file) {
        try {
            return file.getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
