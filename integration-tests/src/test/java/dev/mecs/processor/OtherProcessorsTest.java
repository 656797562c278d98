package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The processors are found on javac's processor path, as in a user's build, and their order does not matter. */
class OtherProcessorsTest {
    private static final String MECS = Project.entries("mecs-(processor|diagnostics).target|javapoet|ow2|jackson");
    private static final String LOMBOK = Project.entries("projectlombok");

    /** Its only annotations outside methods are MECS's, so a claim of those leaves javac nothing to go on with. */
    private static final String GAME = """
            package demo;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            import lombok.Cleanup;
            import lombok.val;
            @EcsGame final class Game {
                @Message record Say(int opened, int closed) {}
                static final class Door {
                    int opened = 1;
                    int closed;
                    void close() { closed++; }
                    %s
                }
                static void use(Door given) { @Cleanup Door door = given; }
                @EcsSystem static void say(Commands commands) {
                    val door = new Door();
                    use(door);
                    commands.send(new Say(door.opened, door.closed));
                }
            }
            """;

    /** Each marked line earns that error, through code that only Lombok writes. */
    private static final String MISTAKES = """
            package demo;

            import dev.mecs.annotations.*;
            import java.util.*;
            import lombok.*;

            @EcsGame final class Game {
                enum Kind { A }
                @Component @lombok.With record Copied(int x) {} // <- MECS005 withX
                @Component record Guarded(@NonNull Kind kind) {} // <- MECS005 constructor
                @Component @Builder record Built(int x) {}

                @Value static class Key { Kind kind; } // <- MECS008 hashCode
                @EcsSystem static void hash() { new Key(Kind.A).hashCode(); }

                @ToString static class Text { Object object = new Object(); } // <- MECS008 text
                @EcsSystem static void text() { new Text().toString(); }

                @Getter @Setter static int level; // <- MECS008 Game.level
                @EcsSystem static void get() { getLevel(); }

                @Data static class Tuning { int speed; } // <- MECS008 Tuning
                @EcsSystem static void set(@Resource Tuning tuning) { tuning.setSpeed(1); }

                @Builder static class Shot { @Builder.Default long at = System.nanoTime(); } // <- MECS008 nanoTime
                @EcsSystem static void build() { Shot.builder().build(); }

                static class Door { void close() { Math.random(); } } // <- MECS008 Math.random
                @EcsSystem static void clean() { @Cleanup Door door = new Door(); }

                static class Bag { @lombok.experimental.Delegate Set<Kind> all = new HashSet<>(); } // <- MECS008 order
                @EcsSystem static void first() { val bag = new Bag(); bag.iterator().next(); }

                @EcsSystem @SneakyThrows static void rest() { Thread.sleep(1); } // <- MECS008 sleep

                static class More { public static double wobble(Kind k) { return Math.cos(1); } } // <- MECS008 cos
                @lombok.experimental.ExtensionMethod(More.class) static class User {
                    static void use() { Kind.A.wobble(); }
                }
                @EcsSystem static void extend() { User.use(); }
            }
            """;

    /** Tells which classes it saw. */
    @SupportedAnnotationTypes("*")
    public static final class Census extends AbstractProcessor {
        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            round.getRootElements()
                    .forEach(root -> processingEnv.getMessager().printMessage(Kind.NOTE, "saw <" + root + ">"));
            return false;
        }
    }

    @TempDir
    Path folder;

    private String compile(String source, List<String> processors, String... options) throws Exception {
        Project.Run run = javac(source, processors, options);
        assertWithMessage("javac said:\n%s", run.log()).that(run.succeeded()).isTrue();
        return run.log();
    }

    /** In a process of its own, since here javac would also find the processors on the tests' class path. */
    private Project.Run javac(String source, List<String> processors, String... options) throws Exception {
        Path javac = Path.of(System.getProperty("java.home"), "bin", "javac");
        List<String> command = new ArrayList<>(List.of(javac.toString(), "-J-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "-processorpath",
                String.join(File.pathSeparator, processors),
                "-classpath",
                Project.RUNTIME + File.pathSeparator + LOMBOK,
                "-d",
                Files.createDirectories(folder.resolve("classes")).toString(),
                Files.writeString(folder.resolve("Game.java"), source).toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Project.Run(process.waitFor() == 0, log);
    }

    private void assertClosedOnce() throws Exception {
        assertThat(Outcome.of("demo.Game", folder.resolve("classes")).sent())
                .containsExactly("Say[opened=1, closed=1]");
    }

    @ParameterizedTest
    @CsvSource({"true, ''", "false, ''", "true, '@lombok.Getter int other;'"})
    void lombokWorksBeforeOrAfterMecsWithNoWarning(boolean mecsFirst, String member) throws Exception {
        List<String> processors = mecsFirst ? List.of(MECS, LOMBOK) : List.of(LOMBOK, MECS);
        compile(GAME.formatted(member), processors, "-Xlint:all,-path", "-Werror");
        assertClosedOnce();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatLombokWritesIsCheckedInEitherOrder(boolean mecsFirst) throws Exception {
        String log = javac(MISTAKES, mecsFirst ? List.of(MECS, LOMBOK) : List.of(LOMBOK, MECS))
                .log();

        List<String> lines = MISTAKES.lines().toList();
        int marked = 0;
        for (int i = 0; i < lines.size(); i++) {
            String[] mark = lines.get(i).replaceFirst(".*?(// <- |$)", "").split(" ", -1);
            if (mark.length == 1) continue;
            assertThat(log).containsMatch("Game.java:" + (i + 1) + ": error: \\[" + mark[0] + "].*" + mark[1]);
            marked++;
        }
        assertThat(log).contains("\n" + marked + " errors");
        assertThat(log.split("If Lombok adds it", -1)).hasLength(3);
    }

    /** With no record, nothing else makes MECS wait for a second round. */
    @Test
    void whatLombokAddsToDeclarationsCounts() throws Exception {
        compile("""
                package demo;
                import dev.mecs.annotations.*;
                @EcsGame @lombok.experimental.UtilityClass class Game {
                    @lombok.NoArgsConstructor class Notes { Notes(int size) {} }
                    @EcsSystem void think(@Scratch Notes notes) {}
                }
                """, List.of(MECS, LOMBOK), "-Werror");

        assertThat(Outcome.of("demo.Game", folder.resolve("classes")).systems()).containsExactly("Game.think");
    }

    @Test
    void lombokWorksAfterMecsInABuildThatFollowsAnother() throws Exception {
        compile(GAME.formatted(""), List.of(MECS, LOMBOK));
        compile(GAME.formatted("@Deprecated void old() {}"), List.of(MECS, LOMBOK));
        assertClosedOnce();
    }

    @Test
    void aLaterProcessorThatSupportsEverythingSeesTheSources() throws Exception {
        Path services = Files.createDirectories(folder.resolve("census/META-INF/services"));
        Files.writeString(services.resolve(Processor.class.getName()), Census.class.getName());
        String log = compile(
                "@dev.mecs.annotations.EcsGame final class Game {}",
                List.of(MECS, folder.resolve("census").toString(), Project.entries("test-classes")));
        assertThat(log).contains("saw <Game>");
    }
}
