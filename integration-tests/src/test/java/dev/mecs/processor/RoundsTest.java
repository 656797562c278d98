package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.mecs.processor.Example.file;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Types that do not exist yet: either another processor makes them, or they are typos. */
class RoundsTest {
    private static final JavaFileObject MANA = file("demo", "@Component public record Mana(int points) {}");

    @Test
    void aGeneratedComponentThatNoSignatureNamesIsInTheRegistry() throws Exception {
        Compilation compilation = compileWith(List.of(MANA), """
                @Startup static void begin(EntityLibrary library) { library.spawn(new Mana(3)); }
                """);

        assertThat(Outcome.of(compilation, "demo.Demo").entities()).isEqualTo(1);
    }

    @Test
    void signaturesFieldsAndFiltersWaitForGeneratedTypes() throws Exception {
        List<JavaFileObject> late = List.of(
                file("demo", "enum School { FIRE, ICE }"),
                MANA,
                file("demo", "class Limits { static final int SPELLS = 2; }"));

        Compilation compilation = compileWith(late, """
                @Component record Book(@Capacity(Limits.SPELLS) School[] spells) {}
                @Message record Say(School school, int mana) {}
                @Query @With(Mana.class) interface Wizard { BookReader book(); ManaReader mana(); }
                @Startup static void begin(EntityLibrary library) {
                    library.spawn(new Mana(0), new Book(new School[] {School.ICE}));
                }
                @EcsSystem static void rest(ManaWriter mana) { mana.points(mana.points() + 1); }
                @EcsSystem static void cast(EntityQuery<Wizard> wizards, Commands commands) {
                    wizards.forEach(w -> commands.send(new Say(w.book().spells(0), w.mana().points())));
                }
                """);

        assertThat(Outcome.of(compilation, "demo.Demo").sent()).containsExactly("Say[school=ICE, mana=6]");
    }

    @Test
    void aGameOfNothingButItsRootHasARegistry() throws Exception {
        assertThat(Outcome.of(compileWith(List.of(), ""), "demo.Demo").systems())
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> aTypoIsReportedOnlyWhereItStands() {
        return Example.table("""
                == an unknown field type
                @Component record Bag(Missing item) {} // <-
                == an unknown element type
                @Component record Bag(@Capacity(2) Missing[] items) {} // <-
                == an unknown type in a nested record
                record Slot(Missing item) {} // <-
                @Message record Bag(Slot slot) {}
                == an unknown capacity
                @Component record Bag(@Capacity(MISSING) int[] items) {} // <-
                == a misspelt accessor
                @EcsSystem static void run(PositonReader p) {} // <-
                == a writer of a message
                @Interpreter static void on(PingWriter ping) {} // <-
                == an unknown query
                @EcsSystem static void run(EntityQuery<Missing> all) {} // <-
                == an unknown resource
                @EcsSystem static void run(@Resource Missing a, @Scratch Missing b) {} // <-
                == an unknown filter
                @EcsSystem @With({Frozen.class, Missing.class}) static void run() {} // <-
                == an unknown observed type
                @OnAdded(Missing.class) static void note() {} // <-
                == an unknown rate
                @EcsSystem(every = MISSING) static void run() {} // <-
                == an unknown module
                @EcsGame(modules = Missing.class, include = Absent.class) class Other {} // <-
                == an unknown term
                @Query interface Near { Missing missing(); } // <-
                == an unknown supertype
                @Query interface Near extends Missing {} // <-
                """).stream().map(row -> dynamicTest(row.title(), () -> assertOnlyMarkedLinesFail(row)));
    }

    /** After these errors javac compiles nothing that is generated. A processor that threw would fail the test. */
    @TestFactory
    Stream<DynamicTest> brokenSourceGetsJavacsOwnError() {
        return Example.table("""
                == a capacity of the wrong type
                @Component record Bag(@Capacity("4") int[] items) {} // <-
                == a capacity without a value
                @Component record Bag(@Capacity int[] items) {} // <-
                == an unknown policy
                @Component record Aim(@Relation(onDestroy = OnDestroy.MISSING) Entity at) {} // <-
                == an id of the wrong type
                @Component(id = 7, singleton = "yes") record Bag() {} // <-
                == a field declared twice
                @Component record Bag(int size, int size) {} // <-
                == a record declared twice
                @Component record Position(int y) {} // <-
                == a filter of the wrong type
                @EcsSystem @Without("Frozen") static void run() {} // <-
                == an observer without a value
                @OnAdded static void note() {} // <-
                == a step without a place
                @EcsSystem static class Forces { @Step static void fall() {} } // <-
                == a query that extends itself
                @Query interface Near extends Near {} // <-
                == annotations on the wrong kind of element
                @Component @Query @EcsGame static void run() {} @Startup @EcsSystem int field; // <-
                == a syntax error
                @Component record Bag(int size {} // <-
                """).stream().map(row -> dynamicTest(row.title(), () -> assertMarkedLineFails(row)));
    }

    private static void assertMarkedLineFails(Example row) throws IOException {
        boolean reported = false;
        for (Diagnostic<? extends JavaFileObject> error :
                Build.javac().compile(row.sources("demo")).errors()) {
            reported |= Examples.guiltyLine(error).endsWith("// <-");
        }
        assertWithMessage(row.title()).that(reported).isTrue();
    }

    private static void assertOnlyMarkedLinesFail(Example row) throws IOException {
        Compilation compilation = Build.javac().compile(row.sources("demo"));

        assertThat(compilation).failed();
        for (Diagnostic<? extends JavaFileObject> error : compilation.errors()) {
            assertWithMessage("%s: %s", row.title(), error)
                    .that(Examples.guiltyLine(error))
                    .endsWith("// <-");
            assertWithMessage(row.title()).that(error.getMessage(Locale.ROOT)).doesNotContain("[MECS");
        }
    }

    private static Compilation compileWith(List<JavaFileObject> generated, String members) {
        return Build.javac()
                .withProcessors(new OneFilePerRound(generated), new MecsProcessor())
                .compile(file("demo", "@EcsGame public class Demo {\n" + members + "}"));
    }

    private static final class OneFilePerRound extends AbstractProcessor {
        private final Queue<JavaFileObject> files;

        OneFilePerRound(List<JavaFileObject> files) {
            this.files = new ArrayDeque<>(files);
        }

        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            JavaFileObject file = files.poll();
            if (file != null) {
                String name = file.toUri().getPath().replace(".java", "").replace('/', '.');
                try (Writer out =
                        processingEnv.getFiler().createSourceFile(name).openWriter()) {
                    out.append(file.getCharContent(true));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}
