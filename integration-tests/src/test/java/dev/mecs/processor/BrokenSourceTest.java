package dev.mecs.processor;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import com.sun.source.util.JavacTask;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A game that uses every annotation, damaged at random as it would be while someone types. */
class BrokenSourceTest {
    private static final int GAMES = Integer.getInteger("mecs.brokenGames", 60);
    private static final Pattern WORD = Pattern.compile("@?\\w+(?:\\.class)?");
    private static final List<String> OTHER_WORDS = List.of(
            "Missing",
            "int",
            "void",
            "Object",
            "int[]",
            "private",
            "static",
            "abstract",
            "class",
            "enum",
            "interface",
            "@interface",
            "record",
            "0",
            "-1",
            "null",
            "\"\"",
            "List<?>",
            "int...",
            "<T>",
            "var",
            "");

    @TestFactory
    Stream<DynamicTest> theProcessorNeverThrowsAndNoErrorIsInGeneratedCode() {
        return IntStream.range(0, GAMES).mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(seed)));
    }

    private static void check(int seed) throws IOException {
        Random random = new Random(seed);
        List<JavaFileObject> sources = new ArrayList<>();
        List<String> edits = new ArrayList<>();
        for (JavaFileObject source : Kitchen.sources(0)) {
            String text = source.getCharContent(true).toString();
            String name = source.getName().replace(".java", "").replace('/', '.');
            for (int left = name.endsWith("Kitchen") ? 1 + random.nextInt(2) : random.nextInt(8) / 7;
                    left > 0;
                    left--) {
                text = damage(text, random, edits);
            }
            sources.add(JavaFileObjects.forSourceString(name, text));
        }

        for (Diagnostic<? extends JavaFileObject> error :
                Build.javac().withOptions().compile(sources).errors()) {
            assertWithMessage("%s gave %s", edits, error)
                    .that(error.getSource())
                    .isIn(sources);
        }
    }

    /** Tries again until the text parses, since after a syntax error no processor runs. */
    private static String damage(String text, Random random, List<String> edits) throws IOException {
        List<MatchResult> words = WORD.matcher(text)
                .region(text.indexOf("util.*;") + 7, text.length())
                .results()
                .toList();
        while (true) {
            MatchResult word = words.get(random.nextInt(words.size()));
            String other = random.nextBoolean()
                    ? OTHER_WORDS.get(random.nextInt(OTHER_WORDS.size()))
                    : words.get(random.nextInt(words.size())).group();
            String replacement = random.nextInt(3) == 0 ? other + " " + word.group() : other;
            String damaged = text.substring(0, word.start()) + replacement + text.substring(word.end());
            if (parses(damaged)) {
                int lineEnd = damaged.indexOf('\n', word.start());
                edits.add(damaged.substring(
                        damaged.lastIndexOf('\n', word.start() - 1) + 1, lineEnd < 0 ? damaged.length() : lineEnd));
                return damaged;
            }
        }
    }

    private static boolean parses(String text) throws IOException {
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        List<JavaFileObject> file = List.of(JavaFileObjects.forSourceString("Damaged", text));
        ((JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, errors, null, null, file)).parse();
        return errors.getDiagnostics().isEmpty();
    }
}
