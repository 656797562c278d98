package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.mecs.processor.Example.file;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.mecs.testing.Build;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Games whose parts are compiled apart: from a jar, in an incremental build, and on the module path. */
class LibraryTest {
    private static final String PHYSICS = """
            public final class Physics {
                private Physics() {}
                @Component public record Body(int height, @Capacity(3) int[] trail, @Capacity(6) String name) {}
                @Component public record Tether(@Relation(onDestroy = OnDestroy.DESTROY) Entity anchor) {}
                @Component(singleton = true) public record Census(int bodies) {}
                @Message public record Cut(@Recipient Entity entity) {}
                @Component record Speed(int down) {}
                @Query @With(Speed.class) interface Falling { BodyReader body(); }
                static final class Heights { int count; }
                @OnAdded(Body.class) static void drop(Entity entity, EntityLibrary library) {
                    library.set(entity, new Speed(0));
                }
                @Interpreter static void cut(Cut cut, EntityLibrary library) { library.destroy(cut.entity()); }
                @EcsSystem static final class Forces {
                    @Step(1) static void pull(SpeedWriter speed) { speed.down(speed.down() + 2); }
                    @Step(2) static void drag(SpeedWriter speed, @Previous BodyReader body) {
                        speed.down(Math.min(speed.down(), 5));
                    }
                }
                @EcsSystem static void fall(BodyWriter body, SpeedReader speed) {
                    body.trail(new int[] {body.height()});
                    body.height(body.height() - speed.down());
                }
                @EcsSystem static void index(@Builds Heights heights, EntityQuery<Falling> all) {
                    heights.count = all.count();
                }
                @EcsSystem static void count(@Resource Heights heights, CensusWriter census) {
                    census.bodies(heights.count);
                }
            }
            """;
    private static final String TOWER = """
            @EcsGame(modules = physics.Physics.class) public class Tower {
                @Message record Say(int height, int before) {}
                @Startup static void build(EntityLibrary library) {
                    library.spawn(new physics.Physics.Body(100, new int[0], "brick"));
                }
                @EcsSystem static void announce(physics.BodyReader body, Commands commands) {
                    commands.send(new Say(body.height(), body.trail(0)));
                }
            }
            """;
    private static final String CHAIN = """
            import physics.Physics.*;
            @EcsGame(modules = physics.Physics.class) public class Chain {
                @Message record Say(int bodies) {}
                @Startup static void build(EntityLibrary library, Commands commands) {
                    Body link = new Body(0, new int[0], "link");
                    Entity top = library.spawn(link);
                    Entity middle = library.spawn(link, new Tether(top));
                    library.spawn(link, new Tether(middle));
                    commands.loopback(new Cut(middle), 3);
                }
                @EcsSystem static void announce(Census census, Commands commands) {
                    commands.send(new Say(census.bodies()));
                }
            }
            """;
    /** Six ticks at speeds 2, 4, 5, 5, 5 and 5. */
    private static final String TOWER_SAYS = "Say[height=74, before=79]";

    private static Path physics;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildTheLibrary(@TempDir Path libraryFolder) throws Exception {
        physics = new Project(libraryFolder)
                .compile(List.of(file("physics", PHYSICS)))
                .jar();
    }

    @Test
    void oneJarServesTwoGames() throws Exception {
        Project tower = new Project(folder.resolve("tower")).compile(List.of(file("tower", TOWER)), physics);
        Project chain = new Project(folder.resolve("chain")).compile(List.of(file("chain", CHAIN)), physics);

        assertThat(Outcome.of("tower.Tower", tower.classes(), physics).sent()).containsExactly(TOWER_SAYS);
        assertThat(Outcome.of("chain.Chain", chain.classes(), physics).sent()).containsExactly("Say[bodies=1]");
        assertThat(Files.exists(tower.classes().resolve("physics"))).isFalse();
    }

    @Test
    void aJarPlaysAsItsSourceDoes() throws Exception {
        Project apart = new Project(folder.resolve("apart")).compile(List.of(file("tower", TOWER)), physics);
        Compilation together = Build.javac().compile(file("tower", TOWER), file("physics", PHYSICS));

        assertThat(Outcome.of("tower.Tower", apart.classes(), physics)).isEqualTo(Outcome.of(together, "tower.Tower"));
    }

    @Test
    void aConflictWithAJarIsReportedInTheGamesOwnSource() {
        JavaFileObject game = file("tower", """
                @EcsGame(modules = physics.Physics.class) class Tower {
                    @EcsSystem static void lift(physics.BodyWriter body) {}
                }
                """);

        Compilation compilation = compileAgainst(physics, game);

        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation)
                .hadErrorContainingMatch("MECS001.*Tower.lift")
                .inFile(game)
                .onLine(4);
        assertThat(compilation).hadErrorContaining("Physics.fall");
    }

    @Test
    void aJarBuiltWithoutTheProcessorIsOneError() throws Exception {
        Path bare = new Project(folder)
                .javac(List.of(file("wind", """
                        public class Wind {
                            @Component public record Gust(int force) {}
                            @EcsSystem static void blow(Gust gust) {}
                        }
                        """)), "-proc:none", "-classpath", Project.TEST_CLASS_PATH)
                .jar();
        JavaFileObject game = file("tower", "@EcsGame(modules = wind.Wind.class) class Tower {}");

        Compilation compilation = compileAgainst(bare, game);

        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation)
                .hadErrorContainingMatch("MECS006.*Wind.*processor")
                .inFile(game);
    }

    @Test
    void aJarWhoseOwnDependencyIsMissingIsOneError() throws Exception {
        Project sky = new Project(folder.resolve("sky")).compile(List.of(file("sky", "public class Weather {}")));
        JavaFileObject module =
                file("wind", "public class Wind { @EcsSystem static void blow(@Resource sky.Weather w) {} }");
        Path wind = new Project(folder.resolve("wind"))
                .compile(List.of(module), sky.classes())
                .jar();
        JavaFileObject game = file("tower", "@EcsGame(modules = wind.Wind.class) class Tower {}");

        Compilation compilation = compileAgainst(wind, game);

        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation)
                .hadErrorContainingMatch("MECS006.*wind.Wind.*class path")
                .inFile(game);
    }

    @Test
    void aModuleRecompiledWithANewBodyAndLayoutIsFollowed() throws Exception {
        Project project = new Project(folder).compile(List.of(file("tower", TOWER), file("physics", PHYSICS)));

        project.compile(List.of(
                file("physics", PHYSICS.replace("down(), 5", "down(), 1").replace("@Capacity(3)", "@Capacity(40)"))));

        assertThat(Outcome.of("tower.Tower", project.classes()).sent()).containsExactly("Say[height=94, before=95]");
    }

    @Test
    void aRootRecompiledAloneKeepsItsGame() throws Exception {
        Project project = new Project(folder).compile(Kitchen.sources(0));
        Outcome clean = Outcome.of(Kitchen.GAME, project.classes());

        project.compile(Kitchen.sources(0).stream()
                .filter(source -> source.getName().contains("Kitchen"))
                .toList());

        assertThat(Outcome.of(Kitchen.GAME, project.classes())).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "private Physics() {} | private Physics() {} @EcsSystem static void added() {}",
                "static void fall( | static void plunge(",
                "@Previous BodyReader | BodyReader",
                "@Step(1) | @Step(3)",
                "Speed | Pace",
                "@With(Speed.class) interface Falling { | interface Falling { TetherWriter tether();",
            })
    void aModuleRecompiledWithOtherSignaturesAsksForARebuild(String before, String after) throws Exception {
        Project game = new Project(folder.resolve("game")).compile(List.of(file("tower", TOWER)), physics);
        Project library = new Project(folder.resolve("library"))
                .compile(List.of(file("physics", PHYSICS.replace(before, after))));

        IllegalStateException refusal = assertThrows(
                IllegalStateException.class, () -> Outcome.of("tower.Tower", game.classes(), library.classes()));

        assertThat(refusal).hasMessageThat().contains("Rebuild");
    }

    @Test
    void aNamedModuleThatRequiresOnlyMecsTicks() throws Exception {
        String modulePath = Project.RUNTIME;
        List<JavaFileObject> sources = List.of(
                JavaFileObjects.forSourceString("module-info", "module tower { requires dev.mecs.runtime; }"),
                file("physics", PHYSICS),
                file("tower", TOWER),
                file("tower", """
                        class Main {
                            public static void main(String[] arguments) {
                                try (Simulation sim = Simulation.builder(TowerRegistry.get()).build()) {
                                    sim.advance(6);
                                    System.out.print(sim.report().sent(Tower.Say.class).get(0));
                                }
                            }
                        }
                        """));
        Project project = new Project(folder).javac(sources, "-Xlint:all,-path", "--module-path", modulePath);

        Path log = folder.resolve("log.txt");
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--module-path=" + project.classes() + File.pathSeparator + modulePath,
                        "--module=tower/tower.Main")
                .redirectError(errors.toFile())
                .redirectOutput(log.toFile());
        Process java = command.start();
        try {
            assertThat(java.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            java.destroyForcibly();
        }

        assertWithMessage("%s", Files.readString(errors))
                .that(Files.readString(log))
                .isEqualTo(TOWER_SAYS);
    }

    private static Compilation compileAgainst(Path jar, JavaFileObject source) {
        List<File> classPath = Stream.concat(
                        Arrays.stream(Project.TEST_CLASS_PATH.split(File.pathSeparator)), Stream.of(jar.toString()))
                .map(File::new)
                .toList();
        return Build.javac().withClasspath(classPath).compile(source);
    }
}
