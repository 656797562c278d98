package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which the simulation reaches code, and so where MECS008 holds. */
class ReachTest {
    @TestFactory
    Stream<DynamicTest> throughHelpers(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > DoubleSupplier clock = () -> System.nanoTime(); use(clock); // <- System.nanoTime, Helper0.run
                > use(DoubleStream.of(1).map(Math::cos).sum()); // <- Math.cos
                > Supplier<Random> dice = Random::new; use(dice); // <- new Random
                > use(new Runnable() { public void run() { Math.random(); } }); // <- Math.random
                > class Local { double roll() { return Math.random(); } } new Local().roll(); // <- Local.roll
                == calls that recurse
                static double a(int n) { return n == 0 ? b() : a(n - 1); }
                static double b() { return a(1) + Math.exp(1); } // <- Math.exp => Helper5.run, Helper5.a, Helper5.b
                public static void run() { a(2); }
                == a static field's initialiser
                static final long SEED = System.nanoTime(); // <- System.nanoTime, static initialiser
                static final long TWICE = SEED * 2;
                public static void run() { use(TWICE); }
                == a static block
                static class Table {
                    static final double[] SINES = new double[9];
                    static { SINES[1] = Math.sin(1); } // <- Math.sin, static initialiser of Table
                }
                public static void run() { use(Table.SINES[1]); }
                == a constant function
                static final DoubleUnaryOperator CURVE = Math::log; // <- Math.log
                public static void run() { use(CURVE.applyAsDouble(1)); }
                == an instance field's initialiser
                static class Timer { long start = System.nanoTime(); } // <- System.nanoTime, new Timer
                public static void run() { new Timer(); }
                == a superclass's constructor
                static class Base { Base() { Math.random(); } } // <- new Base
                static class Derived extends Base {}
                public static void run() { new Derived(); }
                == an inner class
                class Inner { Inner(int n) { Math.random(); } } // <- new Inner
                public static void run() { new Helper11().new Inner(1); }
                == an interface
                interface Brain { double think(); }
                static class Moody implements Brain { public double think() { return Math.random(); } } // <- Moody
                static double ask(Brain brain) { return brain.think(); }
                public static void run() { ask(new Moody()); }
                == a generic interface
                interface Rule<T> { void apply(T value); }
                static class Odd implements Rule<Kind> { public void apply(Kind kind) { Math.random(); } } // <- Odd
                public static void run() { Rule<Kind> rule = new Odd(); rule.apply(Kind.A); }
                == a default method
                interface Aim { default double angle() { return Math.atan(1); } } // <- Aim.angle
                record Gun() implements Aim {}
                public static void run() { new Gun().angle(); }
                == an enum constant's body
                enum Ease { IN { double at() { return Math.cbrt(2); } }; abstract double at(); } // <- Math.cbrt
                public static void run() { Ease.values()[0].at(); }
                == a method that the JDK calls back
                record Unit() implements Comparable<Unit> {
                    public int compareTo(Unit other) { return (int) System.nanoTime(); } // <- Unit.compareTo
                }
                public static void run() { new TreeSet<Unit>().add(new Unit()); }
                == not an implementation that only the host makes
                interface Brain { double think(); }
                record Calm() implements Brain { public double think() { return 1; } }
                record Keyboard() implements Brain { public double think() { return System.nanoTime(); } }
                static Brain host() { return new Keyboard(); }
                public static void run() { Brain brain = new Calm(); brain.think(); }
                == not an overload
                static double roll(int sides) { return sides; }
                static double roll(long sides) { return Math.random(); }
                public static void run() { roll(6); }
                """, folder);
    }

    @TestFactory
    Stream<DynamicTest> suppressions(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                == not through a method that is suppressed
                static void print() { System.out.println(); }
                @SuppressWarnings("MECS008") static void log() { use(System.nanoTime()); print(); }
                public static void run() { log(); }
                == not through a class, field or variable that is suppressed
                @SuppressWarnings({"unused", "MECS008"}) static class Log { static void add() { Math.random(); } }
                @SuppressWarnings("MECS008") static int calls;
                public static void run() { Log.add(); calls++;
                    @SuppressWarnings("MECS008") long start = System.nanoTime();
                }
                == but beside them
                static double roll() { return Math.random(); } // <- Math.random
                @SuppressWarnings("MECS008") static void log() { roll(); }
                @SuppressWarnings("unchecked") public static void run() { log(); roll(); }
                """, folder);
    }

    @Test
    void everyKindOfGameMethodIsARoot() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Position(float x) {}
                    @Message record Ping() {}
                    @Startup static void start() { Math.random(); } // <- Game.start
                    @Interpreter static void ping(Ping ping) { Math.random(); } // <- Game.ping
                    @OnAdded(Position.class) static void added() { Math.random(); } // <- Game.added
                    @OnChanged(Position.class) static void changed() { Math.random(); } // <- Game.changed
                    @OnRemoved(Position.class) static void removed() { Math.random(); } // <- Game.removed
                    @EcsSystem static class Forces {
                        @Step(1) static void wind() { Math.random(); } // <- Forces.wind
                    }
                    @EcsSystem @SuppressWarnings("MECS008") static void debug() { System.out.println(); }
                    public static void main(String[] args) { System.out.println(System.nanoTime()); }
                }
                """));
    }

    @Test
    void heapDataIsFollowedWhereTheSimulationRunsIt() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static class Buffer { long born = System.nanoTime(); } // <- Game.use, new Buffer
                    static class Grid { Grid() { Math.random(); } } // <- Game.build, new Grid
                    interface Terrain { double height(); }
                    record Hills() implements Terrain { public double height() { return Math.sin(1); } } // <- Hills
                    interface Wind { double speed(); }
                    static class Level implements AutoCloseable {
                        final Map<String, Terrain> areas;
                        final DoubleUnaryOperator slope = Math::tan; // <- Math.tan
                        Level(Path file, Map<String, Terrain> areas) throws Exception {
                            Files.readString(file);
                            this.areas = areas;
                        }
                        public void close() { System.out.println(); }
                    }
                    @EcsSystem static void build(@Builds Grid grid) {}
                    @EcsSystem static void use(@Scratch Buffer buffer, @Resource Level level, @Resource Wind wind) {
                        level.slope.applyAsDouble(level.areas.get("a").height() + wind.speed());
                        level.areas.keySet().iterator(); // <- HashMap
                    }
                    static void host(Simulation.Builder builder) throws Exception {
                        builder.resource(Level.class, new Level(Path.of("level"), new HashMap<>()));
                        builder.resource(Wind.class, () -> Math.random()); // <- Math.random, Game.use
                    }
                }
                """));
    }

    @Test
    void whatGeneratedCodeCallsOnARecordIsARoot() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    record Angle(double value) { Angle { value = Math.asin(value); } } // <- new Angle, Math.asin
                    @Component record Facing(Angle angle) {
                        static Facing random() { return new Facing(new Angle(Math.random())); }
                    }
                    @Message record Shot(long time) {
                        Shot { if (time > System.nanoTime()) throw new IllegalArgumentException(); } // <- new Shot
                        static Shot now() { return new Shot(System.nanoTime()); }
                    }
                    @Interpreter static void shot(ShotReader shot) {}
                }
                """));
    }

    @Test
    void theMessageGivesTheReplacementAndTheChain() {
        Compilation compilation = Marked.assertOnlyMarked(
                "MECS008",
                Marked.in("demo", "@EcsGame class Game {\n@EcsSystem static void move() {\nWaves.height(); }}"),
                Marked.in("demo", "class Waves { static double height() {\nreturn Math.sin(1); }} // <- Math.sin"));
        assertThat(compilation
                        .errors()
                        .get(0)
                        .getMessage(Locale.ROOT)
                        .lines()
                        .map(String::strip)
                        .limit(5)
                        .toList())
                .containsExactly(
                        "[MECS008] Game.move uses Math.sin, in Waves.height: its result differs between machines.",
                        "Use StrictMath.sin, which gives the same bits everywhere.",
                        "The simulation gets there through:",
                        "Game.move (Game.java:3)",
                        "Waves.height (Waves.java:2)")
                .inOrder();
    }

    @Test
    void aChainOfThousandsIsFollowedAndShortened() {
        String chain = IntStream.range(0, 3000)
                .mapToObj(i -> "static Set<Long> f%d(Set<Long> s) { return f%d(s); }\n".formatted(i, i + 1))
                .collect(Collectors.joining());
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    static final Set<Long> NONE = new TreeSet<>();
                    @EcsSystem static void deep() { f0(NONE).iterator(); }
                    static Set<Long> f3000(Set<Long> s) { System.nanoTime(); return s; } // <- Game.deep => more
                """ + chain + "}"));
    }

    @Test
    void aBodyThatDoesNotCompileEarnsOnlyTheCompilersError() {
        for (String typo : List.of(
                "commands.send(new Ping(missing));",
                "missing.call(Missing::make, () -> x++);",
                "int[] a = {new Missing() { void f() {} }}; a[b] += c;",
                "for (var x : missing) switch (x) { case A -> y; }")) {
            Compilation compilation = Build.compile(Marked.in("demo", """
                    @EcsGame class Game {
                        @Message record Ping(int n) {}
                        @EcsSystem static void ping(Commands commands) { commands.send(new Ping(1)); %s }
                    }
                    """.formatted(typo)));
            assertThat(compilation.errors()).isNotEmpty();
            assertThat(compilation.diagnostics().toString()).doesNotContain("MECS");
        }
    }
}
