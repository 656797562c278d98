package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.MecsProcessor;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of bodies with class files on a disk: rebuilds of a few files, libraries, and build tools' wrappers. */
class RebuildTest {
    private static final String GAME = Marked.in("demo", """
            @EcsGame class Game {
                @EcsSystem static void move() { Near.call(); }
                @EcsSystem @SuppressWarnings("MECS008") static void trace() { Log.add(); }
            }
            """);
    private static final String NEAR = Marked.in("demo", "class Near { static void call() { Far.call(); } }");
    private static final String FAR = Marked.in("demo", "class Far { static void call() {} }");
    private static final String BAD_FAR = FAR.replace("{} }", "{ Math.random(); } }");
    private static final String LOG = Marked.in("demo", "class Log { static void add() { System.out.println(); } }");

    @TempDir
    Path root;

    @Test
    void aHelperThatIsCompiledAloneIsReachedFromEarlierClasses() throws IOException {
        assertThat(compile(GAME, NEAR, FAR, LOG)).isEmpty();
        assertThat(compile(LOG)).isEmpty();
        assertThat(compile(BAD_FAR))
                .containsExactly("Far.java: [MECS008] Game.move uses Math.random, in Far.call: it gives other"
                        + " numbers in every run.");
        assertThat(compile(FAR)).isEmpty();
    }

    @Test
    void entitiesThatAnEarlierClassComparesByIdentityAreFound() throws IOException {
        String far = Marked.in("demo", """
                class Far {
                    static boolean same(Entity a, Entity b) { return a == b; }
                    static boolean equal(Entity a, Entity b) { return a == b || (a != null && a.equals(b)); }
                }
                """);
        String near = NEAR.replace("Far.call()", "Far.equal(Entity.NONE, Entity.NONE)");
        assertThat(compile(GAME, near, far, LOG)).isEmpty();
        assertThat(compile(near)).isEmpty();
        assertThat(compile(near.replace("equal", "same")).toString())
                .contains("Near.java: [MECS008] Game.move uses == or != on two Entity values, in Far.same");
    }

    @Test
    void aHelperThatOnlyAnEarlierClassCallsIsNotTakenForAForgottenSystem() throws IOException {
        String game = Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Health(int points) {}
                    static void heal(HealthWriter health) {}
                }
                """);
        assertThat(compile(game, NEAR.replace("Far.call()", "Game.heal(null)"))).isEmpty();
        assertThat(compile(game)).isEmpty();
    }

    @Test
    void theFileAtFaultLeavesNoClassForTheNextBuildToTrust() throws IOException {
        assertThat(compile(BAD_FAR, GAME, NEAR, LOG)).hasSize(1);
        assertThat(Files.exists(root.resolve("out/demo/Far.class"))).isFalse();
    }

    @Test
    void aSuppressionOutlivesItsCompilationAndNoLonger() throws IOException {
        String suppressed = NEAR.replace("static", "@SuppressWarnings(\"MECS008\") static");
        assertThat(compile(GAME, suppressed, BAD_FAR, LOG)).isEmpty();
        assertThat(compile(BAD_FAR)).isEmpty();

        assertThat(compile(NEAR, FAR)).isEmpty();
        assertThat(Files.exists(root.resolve("out/demo/Near.mecs"))).isFalse();
        assertThat(compile(BAD_FAR)).hasSize(1);
    }

    @Test
    void aMistakeWhollyInEarlierClassesIsStillAnError() throws IOException {
        String index = Marked.in("demo", "class Far { static final Set<Long> ALL = new TreeSet<>(); }");
        assertThat(compile(GAME, NEAR.replace("Far.call()", "Far.ALL.iterator()"), index, LOG))
                .isEmpty();
        assertThat(compile(index.replace("TreeSet", "HashSet")).toString())
                .contains("HashSet (iterator()), in Near.call");
        assertThat(Files.exists(root.resolve("out/demo/Far.class"))).isFalse();
    }

    @Test
    void aLibraryIsReadFromTheModulePath() throws IOException {
        Path library = root.resolve("library");
        assertThat(compile(
                        library,
                        List.of("-proc:none"),
                        new MecsProcessor(),
                        "module dice { exports dice; }",
                        "package dice; public class Dice { public static double roll() { return Math.random(); } }"))
                .isEmpty();
        assertThat(compile(
                        root.resolve("out"),
                        List.of("--module-path", library.toString(), "--add-modules", "dice"),
                        new MecsProcessor(),
                        GAME.replace("Near.call", "dice.Dice.roll"),
                        LOG))
                .containsExactly("Game.java: [MECS008] Game.move uses Math.random, in Dice.roll: it gives other"
                        + " numbers in every run.");
    }

    @Test
    void aLibrarysModuleIsBlamedOnTheGameThatListsIt() throws IOException {
        Path library = root.resolve("library");
        String far = BAD_FAR.replace("class", "public class");
        String module = Marked.in("demo", "public class Motion { @EcsSystem static void move() { Far.call(); } }");
        assertThat(compile(library, List.of(), new MecsProcessor(), module, FAR))
                .isEmpty();
        assertThat(compile(library, List.of("-proc:none"), new MecsProcessor(), far))
                .isEmpty();

        List<String> options = List.of("-cp", library + File.pathSeparator + System.getProperty("java.class.path"));
        String game = Marked.in("app", "@EcsGame(modules = demo.Motion.class) class App {}");
        assertThat(compile(root.resolve("out"), options, new MecsProcessor(), game)
                        .toString())
                .contains("App.java: [MECS008] Motion.move uses Math.random");
        assertThat(compile(
                        root.resolve("out"),
                        options,
                        new MecsProcessor(),
                        game.replace("class App", "@SuppressWarnings(\"MECS008\") class App")))
                .isEmpty();
    }

    @Test
    void javacIsFoundInsideAWrappedEnvironment() throws IOException {
        String health = Marked.in("demo", "@Component record Health(int n) { public int n() { return 1; } }");
        assertThat(compile(root.resolve("out"), List.of(), wrapping(false), GAME, NEAR, BAD_FAR, LOG)
                        .toString())
                .contains("Far.java: [MECS008]");
        assertThat(compile(root.resolve("other"), List.of(), wrapping(false), health)
                        .toString())
                .contains("Health.java: [MECS005]");
    }

    @Test
    void withoutJavacThereIsAWarningAndTheOtherRulesHold() throws IOException {
        String messages = Marked.in(
                "demo", "class Inputs { @Message(input = true) record Jump() {} @Message record Sound() {} }");
        List<String> printed =
                compile(root.resolve("out"), List.of(), wrapping(true), GAME, NEAR, BAD_FAR, LOG, messages);
        assertThat(printed).hasSize(2);
        assertThat(printed.toString()).contains("(MECS008) was not checked");
        assertThat(printed.toString()).contains("Inputs.java: [MECS012] Nothing receives the message Jump");
    }

    @Test
    void aBuildInTwoStepsSaysThatItSawNoBodies() throws IOException {
        assertThat(compile(root.resolve("out"), List.of("-proc:only"), new MecsProcessor(), GAME, NEAR, BAD_FAR, LOG)
                        .toString())
                .containsMatch("-proc:only.*MECS008. was not checked");
    }

    @Test
    void aClassThatIsNotOnTheClassPathIsSaidToBeUnchecked() throws IOException {
        assertThat(compile(GAME, NEAR, FAR, LOG)).isEmpty();
        Files.delete(root.resolve("out/demo/Far.class"));
        assertThat(compile(GAME).toString()).containsMatch("Game.move calls Far.call.*cannot see its code");
    }

    @Test
    void aHelperThatIsCompiledAloneDecidesWhetherItsCallerIsSkipped() throws Exception {
        assertThat(compile(GAME, NEAR, FAR, LOG)).isEmpty();
        assertThat(visitsOfMoveInAnIdleTick()).isEqualTo(0);
        assertThat(compile(BAD_FAR.replace("static", "@SuppressWarnings(\"MECS008\") static")))
                .isEmpty();
        assertThat(visitsOfMoveInAnIdleTick()).isEqualTo(1);
        assertThat(compile(FAR)).isEmpty();
        assertThat(visitsOfMoveInAnIdleTick()).isEqualTo(0);
    }

    private int visitsOfMoveInAnIdleTick() throws Exception {
        try (URLClassLoader loader = Build.load(root.resolve("out"));
                Simulation sim = Simulation.builder(Build.registry(loader, "demo.Game"))
                        .only("move")
                        .build()) {
            sim.advance(3);
            return sim.report().visited("move");
        }
    }

    @Test
    void oneBuildReportsTheErrorsOfDeclarationsAndOfBodies() throws IOException {
        String game = Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Health(int n) {}
                    @Component record Bag(Object anything) {}
                    @EcsSystem static void heal(HealthWriter health) { Far.call(); }
                    @EcsSystem static void hurt(HealthWriter health) { System.nanoTime(); }
                    @EcsSystem static void greet(String name) {}
                }
                """);
        assertThat(compile(game, BAD_FAR).stream().map(line -> line.replaceFirst(".*\\[(MECS\\d+)].*", "$1")))
                .containsExactly("MECS001", "MECS003", "MECS006", "MECS008", "MECS008");
        assertThat(Files.exists(root.resolve("out/demo/Game.class"))).isFalse();
    }

    /** The processor behind a proxy of its environment, as IntelliJ has it, or behind one that hides javac's. */
    private static Processor wrapping(boolean opaque) {
        Processor processor = new MecsProcessor();
        return proxy(Processor.class, (self, method, arguments) -> {
            if (!method.getName().equals("init")) return method.invoke(processor, arguments);
            Object environment = arguments[0];
            Object[] hidden = {environment};
            return method.invoke(
                    processor,
                    proxy(
                            ProcessingEnvironment.class,
                            opaque
                                    ? (inner, asked, given) -> asked.invoke(hidden[0], given)
                                    : (inner, asked, given) -> asked.invoke(environment, given)));
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(RebuildTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private List<String> compile(String... sources) throws IOException {
        return compile(root.resolve("out"), List.of(), new MecsProcessor(), sources);
    }

    /** The first line of each diagnostic, after its file's name. The output is on the class path, as in Maven. */
    private List<String> compile(Path output, List<String> extra, Processor processor, String... sources)
            throws IOException {
        List<Path> files = new ArrayList<>();
        Path folder = Files.createTempDirectory(root, "src");
        for (String source : sources) {
            String name = source.startsWith("module ")
                    ? "module-info.java"
                    : Path.of(Build.source(source).getName()).getFileName().toString();
            files.add(Files.writeString(folder.resolve(name), source));
        }
        List<String> options =
                new ArrayList<>(List.of("-d", Files.createDirectories(output).toString(), "-s", folder.toString()));
        options.addAll(List.of("-cp", output + File.pathSeparator + System.getProperty("java.class.path")));
        options.addAll(extra);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> printed = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task =
                    javac.getTask(null, manager, printed, options, null, manager.getJavaFileObjectsFromPaths(files));
            task.setProcessors(List.of(processor));
            assertThat(task.call())
                    .isEqualTo(printed.getDiagnostics().stream()
                            .noneMatch(each -> each.getKind() == Diagnostic.Kind.ERROR));
        }
        return printed.getDiagnostics().stream()
                .map(each -> (each.getSource() == null
                                ? ""
                                : Path.of(each.getSource().getName()).getFileName() + ": ")
                        + each.getMessage(Locale.ROOT).split("\n")[0])
                .toList();
    }
}
