package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A class in the default package cannot be qualified, so generated code must declare nothing that hides it. The names
 * to try are read from generated code, so a new nested class is covered as soon as it is written.
 */
class ShadowedNamesTest {
    /** It uses every kind of generated class. The blanks take more types, fields, terms and parameters. */
    private static final String GAME = """
            @EcsGame(modules = {%s}) class Demo {
                enum Mood { CALM }
                record Slot(int count, Mood mood) {}
                @Component record Bag(Slot slot, @Capacity(2) Slot[] slots, @Capacity(2) java.lang.String label %s) {}
                @Component(singleton = true) record Match(Mood mood) {}
                @Message(input = true) record Fill(@Recipient dev.mecs.runtime.Entity entity, Slot slot) {}
                @Query interface Bags { dev.mecs.runtime.Entity entity(); @Maybe @Previous Bag bag(); %s }
                @When(value = Match.class, is = "CALM")
                @EcsSystem static void pack(BagWriter bag, dev.mecs.runtime.EntityQuery<Bags> bags %s) {}
                @Interpreter static void fill(Fill fill, BagWriter bag) {}
            }
            %s
            """;

    private static final Set<String> NAMES = new TreeSet<>();

    /** What a class can be to a game. In each piece, {@code %1$s} is its name. */
    enum Role {
        ENUM("enum %1$s { A }", "", ", %1$s of%1$s", "", ""),
        NESTED_RECORD("record %1$s(byte b) {}", "", ", %1$s of%1$s", "", ""),
        OUTER_CLASS("class %1$s { enum In%1$s { A } }", "", ", %1$s.In%1$s of%1$s", "", ""),
        COMPONENT("@Component record %1$s(Demo.Slot slot) {}", "", "", "%1$s of%1$s();", ", %1$s of%1$s"),
        QUERY("@Query interface %1$s {}", "", "", "", ", dev.mecs.runtime.EntityQuery<%1$s> of%1$s"),
        SCRATCH("class %1$s {}", "", "", "", ", @Scratch %1$s of%1$s"),
        MODULE("class %1$s { @OnAdded(Demo.Bag.class) static void run() {} }", "%1$s.class,", "", "", "");

        private final String source;

        Role(String type, String module, String field, String term, String parameter) {
            source = GAME.formatted(each(module), each(field), each(term), each(parameter), each(type + "\n"));
        }

        private static String each(String piece) {
            return NAMES.stream().map(piece::formatted).collect(joining());
        }
    }

    @BeforeAll
    static void collectTheNames() throws IOException {
        Set<String> topLevel = new TreeSet<>(Set.of("Demo"));
        for (JavaFileObject file : compile(GAME.formatted("", "", "", "", "")).generatedSourceFiles()) {
            topLevel.add(file.getName().replaceAll(".*/|\\.java", ""));
            String code = file.getCharContent(true).toString().replaceAll("(?s)/\\*.*?\\*/|//[^\n]*|\"[^\"]*\"", "");
            Pattern.compile("(?<![.\\w])[A-Z]\\w+")
                    .matcher(code)
                    .results()
                    .map(MatchResult::group)
                    .forEach(NAMES::add);
        }
        NAMES.removeAll(topLevel);
        assertThat(NAMES).containsAtLeast("QueryResult", "StagedFields", "SlotAccessor", "INSTANCE", "Override");
    }

    private static Compilation compile(String source) {
        String imports = Pattern.compile("@(\\w+)")
                .matcher(source)
                .results()
                .map(annotation -> "import dev.mecs.annotations." + annotation.group(1) + ";\n")
                .distinct()
                .collect(joining());
        return Build.javac().withOptions().compile(JavaFileObjects.forSourceString("Demo", imports + source));
    }

    private static void assertRuns(Compilation compilation, String game) throws ReflectiveOperationException {
        assertThat(compilation.errors().stream()
                        .map(error -> error.toString().lines().findFirst().get())
                        .toList())
                .isEmpty();
        var registry = Build.registry(Build.load(compilation), game);
        try (Simulation sim = Simulation.builder(registry).build()) {
            sim.tick();
            assertThat(Schema.of(registry).types()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(Role.class)
    void aClassInTheDefaultPackageMayHaveAnyNameThatGeneratedCodeUses(Role role) throws ReflectiveOperationException {
        assertRuns(compile(role.source), "Demo");
    }

    @Test
    void prefabsMayHaveTheNamesOfTheClassesAndFieldsAroundThem(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("GAME.json"), "{\"ONE\": {\"Part1\": {}}}");
        Path other = Files.createDirectory(folder.resolve("other"));
        Files.writeString(other.resolve("Part1.json"), "{\"ONE\": {}}");
        String game = "import dev.mecs.annotations.*; @EcsGame class Demo {} ";

        assertRuns(Build.javac().withOptions("-Amecs.prefabs=" + other).compile(Build.source(game)), "Demo");
        Files.delete(other.resolve("Part1.json"));
        assertRuns(
                Build.javac()
                        .withOptions("-Amecs.prefabs=" + folder)
                        .compile(Build.source(game + "@Component record Part1() {}")),
                "Demo");
    }

    @Test
    void aPackageMayBeNamedLikeAVariableOfTheRegistry() throws ReflectiveOperationException {
        String position = "@dev.mecs.annotations.Component public record Position(float x) {}";
        assertRuns(
                Build.compile(
                        "package game.flat; " + position,
                        "package game.deep; " + position,
                        "package game; @dev.mecs.annotations.EcsGame(include = {game.flat.Position.class,"
                                + " game.deep.Position.class}) class Demo {}"),
                "game.Demo");
    }
}
