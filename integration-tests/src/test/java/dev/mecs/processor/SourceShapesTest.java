package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.mecs.processor.Example.file;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Legal games that are laid out or named in ways that a code generator could trip over. */
class SourceShapesTest {
    /** Names of {@code java.lang}, of MECS's API and SPI, and of the parts of generated code. */
    private static final List<String> TAKEN_TYPE_NAMES = List.of("""
            Object String Override Class Math System Float Double Integer Character Enum Record Throwable List Arrays
            SuppressWarnings Entity Tick Rng Commands Owner ChildOf UniqueID Cells Call Column Scalar Values Filter
            Parameter Trigger Arguments Link Access Builder Staged Accessor Result Reader Writer INSTANCE T Q
            """.strip().split("\\s+"));
    /** Names that generated code is likely to use for its own variables and methods. */
    private static final List<String> TAKEN_FIELD_NAMES = List.of("""
            row rows cells value values set store load read write index i length call columns method at base element
            check get put equals accessor type id name size INSTANCE java dev demo record var $ _x a$b $L x X
            staged direct Values größe 位置
            """.strip().split("\\s+"));

    @Test
    void theDefaultPackage() throws Exception {
        Compilation compilation = Build.compile(Example.IMPORTS + """
                @EcsGame public class Solo {
                    @Component record Age(int ticks) {}
                    @Message record Say(int age) {}
                    @Query interface Aged { AgeReader age(); }
                    @Startup static void begin(EntityLibrary library) { library.spawn(new Age(0)); }
                    @EcsSystem static void age(AgeWriter age) { age.ticks(age.ticks() + 1); }
                    @EcsSystem static void say(EntityQuery<Aged> all, Commands commands) {
                        all.forEach(one -> commands.send(new Say(one.age().ticks())));
                    }
                }
                """);

        assertThat(Outcome.of(compilation, "Solo").sent()).containsExactly("Say[age=6]");
    }

    @Test
    void oneSimpleNameInTwoPackages() throws Exception {
        String module = """
                public class Rules {
                    @Component public record State(%s value) {}
                    @EcsSystem static void think(StateWriter state) { state.value(state.value() + %s); }
                }
                """;
        Compilation compilation = Build.javac()
                .compile(
                        file("player", module.formatted("int", "1")),
                        file("enemy", module.formatted("double", "0.25")),
                        file("demo", """
                        @EcsGame(modules = {player.Rules.class, enemy.Rules.class}) public class Rules {
                            @Message record Say(int player, double enemy) {}
                            @Query interface Both { player.StateReader first(); enemy.StateReader second(); }
                            @Startup static void begin(EntityLibrary library) {
                                library.spawn(new player.Rules.State(0), new enemy.Rules.State(0));
                            }
                            @EcsSystem static void think(player.StateReader a, enemy.StateReader b, Commands commands) {
                                commands.send(new Say(a.value(), b.value()));
                            }
                        }
                        """));

        Outcome outcome = Outcome.of(compilation, "demo.Rules");

        assertThat(outcome.sent()).containsExactly("Say[player=6, enemy=1.5]");
        assertThat(outcome.systems())
                .containsExactly("player.Rules.think", "enemy.Rules.think", "demo.Rules.think")
                .inOrder();
    }

    @Test
    void accessorsAreFoundThroughEveryKindOfImport() throws Exception {
        String state = "@Component public record State(int %s) {}";
        Compilation compilation = Build.javac()
                .compile(
                        file("player", state.formatted("lives")),
                        file("enemy", state.formatted("anger")),
                        file("ally", state.formatted("trust")),
                        file("hero", """
                        import player.*;
                        public class Hero { @EcsSystem static void live(StateWriter s) { s.lives(3); } }
                        """),
                        file("ally", """
                        import enemy.StateWriter;
                        public class Spy { @EcsSystem static void taunt(StateWriter s) { s.anger(9); } }
                        """),
                        file("demo", """
                        import player.*;
                        import enemy.StateReader;
                        @EcsGame(modules = {hero.Hero.class, ally.Spy.class}) public class Demo {
                            @Message record Say(int lives, int anger) {}
                            @Startup static void begin(EntityLibrary library) {
                                library.spawn(new State(0), new enemy.State(0));
                            }
                            @EcsSystem static void say(State mine, StateReader theirs, Commands commands) {
                                commands.send(new Say(mine.lives(), theirs.anger()));
                            }
                        }
                        """));

        assertThat(Outcome.of(compilation, "demo.Demo").sent()).containsExactly("Say[lives=3, anger=9]");
    }

    @Test
    void aGamesOwnAccessorHidesAnImportedOneThatAlreadyExists() throws Exception {
        Compilation compilation = Build.javac().compile(file("demo", """
                @EcsGame public class Demo {
                    @Component record Owner(int player) {}
                    @Message record Say(int player) {}
                    @Startup static void begin(EntityLibrary library) { library.spawn(new Owner(4)); }
                    @EcsSystem static void say(OwnerReader owner, Commands commands) {
                        commands.send(new Say(owner.player()));
                    }
                }
                """));

        assertThat(Outcome.of(compilation, "demo.Demo").sent()).containsExactly("Say[player=4]");
    }

    @Test
    void enumsKeepEveryConstantAroundTheEdgesOfAByte() throws Exception {
        List<Integer> sizes = List.of(1, 128, 129, 256, 257);
        StringBuilder game =
                new StringBuilder("@EcsGame public class Demo { @Message record Say(int size, int ordinal) {}\n");
        List<String> expected = new ArrayList<>();
        for (int size : sizes) {
            game.append("""
                    enum E# { %s }
                    @Component record In#(E# one) {}
                    @Component record Out#(@Capacity(1) E#[] many) {}
                    @Message record Note#(E# one) {}
                    @Startup static void begin#(EntityLibrary library) {
                        for (E# e : E#.values()) library.spawn(new In#(e), new Out#(new E#[0]));
                    }
                    @EcsSystem static void copy#(In#Reader in, Out#Writer out) { out.many(new E#[] {in.one()}); }
                    @EcsSystem static void post#(Out# out, Commands c) { c.loopback(new Note#(out.many()[0])); }
                    @Interpreter static void say#(Note#Reader note, Commands commands) {
                        commands.send(new Say(#, note.one().ordinal()));
                    }
                    """.formatted(repeat(size, i -> "C" + i + ",")).replace("#", "" + size));
            IntStream.range(0, size).forEach(i -> expected.add("Say[size=" + size + ", ordinal=" + i + "]"));
        }

        Outcome outcome = Outcome.of(Build.javac().compile(file("demo", game + "}")), "demo.Demo");

        assertThat(outcome.sent()).containsExactlyElementsIn(expected);
    }

    @Test
    void hundredsOfComponentsAndSystems() throws Exception {
        int count = 200;
        // The names run against the data, so only the graph can give the order.
        String relay = repeat(count, i -> """
                @Component record C%1$s(int n) {}
                @EcsSystem static void s%1$s(C%1$sWriter to, C%2$sReader from) { to.n(from.n() + 1); }
                """.formatted(i, i + 1));
        JavaFileObject game = file("demo", """
                @EcsGame public class Demo {
                    @Component record C%1$s(int n) {}
                    @Message record Say(int n) {}
                    @Startup static void begin(EntityLibrary library) { library.spawn(%2$s new C%1$s(0)); }
                    @EcsSystem static void say(C0 last, Commands commands) { commands.send(new Say(last.n())); }
                    %3$s
                }
                """.formatted(count, repeat(count, i -> "new C" + i + "(0),"), relay));

        Outcome outcome = Outcome.of(Build.javac().compile(game), "demo.Demo");

        assertThat(outcome.sent()).containsExactly("Say[n=" + count + "]");
    }

    @Test
    void typesMayShadowNamesThatGeneratedCodeUses() throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        StringBuilder game = new StringBuilder();
        for (String name : TAKEN_TYPE_NAMES) {
            sources.add(Build.source("package demo; @dev.mecs.annotations.Component record " + name + "(int n) {}"));
            game.append("""
                    @Startup static void begin#(dev.mecs.runtime.EntityLibrary library) { library.spawn(new #(1)); }
                    @EcsSystem static void #(#Writer writer, @Previous # last, dev.mecs.runtime.Commands commands) {
                        writer.n(last.n() + 1);
                        commands.send(new Say(writer.n()));
                    }
                    """.replace("#", name));
        }
        sources.add(Build.source("""
                package demo;
                import dev.mecs.annotations.*;
                @EcsGame public class Game {
                    @Message record Say(int n) {}
                    enum Kind { ONE }
                    @Component record Mixed(float f, double d, char c, Kind kind, dev.mecs.runtime.Entity e,
                        @Capacity(2) java.lang.String text, @Capacity(2) Column[] columns,
                        Cells cells, Staged stage, Link link) {}
                    @Query @With(Object.class) interface Found { MixedReader mixed(); Result result(); }
                    @EcsSystem static void mix(MixedWriter m, dev.mecs.runtime.Tick t, dev.mecs.runtime.Entity e) {}
                    %s
                }
                """.formatted(game)));

        Outcome outcome = Outcome.of(Build.javac().compile(sources), "demo.Game");

        assertThat(outcome.sent())
                .isEqualTo(TAKEN_TYPE_NAMES.stream().map(name -> "Say[n=7]").toList());
    }

    @Test
    void fieldsMethodsAndParametersMayHaveNamesThatGeneratedCodeUses() throws Exception {
        int count = TAKEN_FIELD_NAMES.size();
        JavaFileObject game = file("demo", """
                @EcsGame public class Demo {
                    @Component record Scalars(%s) {}
                    @Component record Lists(%s) {}
                    @Component record Texts(%s) {}
                    record Cell(int n) {}
                    @Component record Nests(%s) {}
                    @Component record Deep(Scalars scalars, @Capacity(1) Lists[] lists) {}
                    @Message record Say(int sum) {}
                    @Query interface Found { %s }
                    @Startup static void begin(EntityLibrary library) { library.spawn(new Scalars(%s)); }
                    @EcsSystem static void add(ScalarsWriter writer, ChildOfReader unused) {}
                    @EcsSystem static void say(ScalarsReader reader, Commands c) { c.send(new Say(0 %s)); }
                    %s
                }
                """.formatted(
                        eachField("byte #", ","),
                        eachField("@Capacity(1) byte[] #", ","),
                        eachField("@Capacity(1) String #", ","),
                        eachField("Cell #", ","),
                        eachField("Entity #();", ""),
                        eachField("(byte) 1", ","),
                        eachField("+ reader.#()", ""),
                        eachField("@EcsSystem static void #(ScalarsReader #) {}", "\n")));

        Outcome outcome = Outcome.of(Build.javac().compile(game), "demo.Demo");

        assertThat(outcome.sent()).containsExactly("Say[sum=" + count + "]");
    }

    @Test
    void deprecatedPartsCauseNoWarningInGeneratedCode() {
        assertThat(Build.javac().compile(file("demo", """
                @EcsGame public class Demo {
                    @Deprecated enum Kind { OLD }
                    @Deprecated(forRemoval = true) @Component record Old(Kind kind, @Deprecated int n) {}
                    @Deprecated @Query interface Olds { OldReader old(); }
                    @Deprecated @EcsSystem static void age(Old old, EntityQuery<Olds> all) {}
                }
                """))).succeededWithoutWarnings();
    }

    private static String eachField(String template, String separator) {
        return TAKEN_FIELD_NAMES.stream()
                .map(name -> template.replace("#", name))
                .collect(Collectors.joining(separator));
    }

    private static String repeat(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining("\n"));
    }
}
