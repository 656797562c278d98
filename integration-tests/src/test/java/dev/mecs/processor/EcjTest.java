package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.processor.Example.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiler of Eclipse and VS Code. {@link Examples} also gives it every refused program. */
class EcjTest {
    private static final String LIBRARY = """
            public final class Armoury {
                private Armoury() {}
                public enum Metal { @Formerly("IRON") STEEL, BRONZE, ADAMANT }
                public record Edge(Metal metal, @Capacity(3) short[] nicks) {}
                @Formerly("old.Blade")
                @Component public record Sword(@Formerly("size") int weight, Edge edge, @Capacity(5) String name) {}
                @Component public record Held(@Relation(onDestroy = OnDestroy.DESTROY) Entity by) {}
                @Message public record Hone(@Recipient(anyOwner = true) Entity sword) {}
                @Query public interface Rack { SwordReader sword(); Entity entity(); @Maybe HeldReader held(); }
                @Interpreter static void hone(Hone hone, SwordWriter sword) { sword.weight(sword.weight() - 1); }
                @EcsSystem static void rust(SwordWriter sword, @Previous @Maybe HeldReader held) {
                    sword.weight(sword.weight() * 3);
                }
            }
            """;

    private static final String GAME = """
            import armoury.Armoury.*;
            @EcsGame(modules = armoury.Armoury.class) public class Smith {
                @Component record Spare(Edge edge, Sword sword) {}
                @Message record Say(int weight) {}
                @Startup static void forge(EntityLibrary library) {
                    Edge edge = new Edge(Metal.ADAMANT, new short[] {4, 2});
                    library.spawn(new Sword(1, edge, "Sting"), new Spare(edge, new Sword(2, edge, "Dull")));
                }
                @EcsSystem static void weigh(EntityQuery<Rack> rack, Commands commands) {
                    for (Rack slot : rack) {
                        commands.loopback(new Hone(slot.entity()));
                        commands.send(new Say(slot.sword().weight()));
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void everyAnnotationGivesTheSameCodeAndChecksumAsUnderJavac() throws Exception {
        Project javac = new Project(folder.resolve("javac")).compile(Kitchen.sources(0));
        Project ecj = new Project(folder.resolve("ecj")).ecj(Kitchen.sources(1));

        assertThat(ecj.generated()).containsExactlyEntriesIn(javac.generated());
        assertThat(Outcome.of(Kitchen.GAME, ecj.classes())).isEqualTo(Outcome.of(Kitchen.GAME, javac.classes()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void typesReadFromClassFilesGiveTheSameCodeAndChecksum(boolean libraryByEcj) throws Exception {
        List<JavaFileObject> library = List.of(file("armoury", LIBRARY));
        List<JavaFileObject> game = List.of(file("smith", GAME));
        Project javac = new Project(folder.resolve("javac")).compile(List.of(library.get(0), game.get(0)));
        Project apart = new Project(folder.resolve("library"));
        Path jar = (libraryByEcj ? apart.ecj(library) : apart.compile(library)).jar();

        Project ecj = new Project(folder.resolve("ecj")).ecj(game, jar);

        Map<String, String> generated = new TreeMap<>(apart.generated());
        generated.putAll(ecj.generated());
        assertThat(generated).containsExactlyEntriesIn(javac.generated());
        Outcome outcome = Outcome.of("smith.Smith", ecj.classes(), jar);
        assertThat(outcome).isEqualTo(Outcome.of("smith.Smith", javac.classes()));
        assertThat(outcome.sent()).containsExactly("Say[weight=366]");
    }

    @Test
    void aClassThatItWillNotReplaceIsAnErrorAndNotStale() throws Exception {
        JavaFileObject changed = file(
                "armoury",
                LIBRARY.replace("@Interpreter static", "@EcsSystem static void idle() {} @Interpreter static"));

        Project project =
                new Project(folder.resolve("ecj")).ecj(List.of(file("armoury", LIBRARY), file("smith", GAME)));

        project.ecj(List.of(file("armoury", LIBRARY.replace("* 3", "* 1"))));

        assertThat(Outcome.of("smith.Smith", project.classes()).sent()).containsExactly("Say[weight=-4]");
        assertThat(project.runEcj(List.of(changed)).log()).containsMatch("ERROR: .*ArmouryModuleBridge.*rebuild");
    }
}
