package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MECS007, in signatures and in bodies, and what the other rules make of views. */
class IsolationTest {
    private static final String DATA = Marked.in("demo", """
            public class Data {
                @Component public record Position(float x) {}
                @Component public record Name(int id) {}
                @Component(scope = Scope.SERVER) public record Plan() {}
                @Component(scope = Scope.VIEW) public record Glow(float x) {}
                @SuppressWarnings("MECS010") @Query public interface Glowing { GlowReader glow(); }
                @Query public interface Moved { PositionWriter position(); }
            }
            """);
    private static final String GAME = Marked.in("demo", "@EcsGame public class Game {}");

    @Test
    void aSignatureKeepsToItsSide() {
        Marked.assertOnlyMarked(
                "MECS007", DATA, Marked.in("other", "@Component public record Foreign() {}"), Marked.in("demo", """
                @EcsGame(modules = Drawn.class) class Game {
                    @EcsSystem static void glow(GlowReader glow) {} // <- Game.glow, Glow, VIEW
                    @EcsSystem @With(Data.Glow.class) static void filter() {} // <- Game.filter, Glow
                    @EcsSystem static void query(EntityQuery<Data.Glowing> all) {} // <- Game.query, Glow
                    @EcsSystem static void time(Frame frame) {} // <- Game.time, Frame => Tick
                    @EcsSystem static void input(ViewInput input) {} // <- Game.input, ViewInput
                    @EcsSystem static void view(@Resource View view) {} // <- Game.view, View
                    @EcsSystem static void blend(@Interpolated PositionReader at) {} // <- Game.blend, @Interpolated
                }
                class Drawn { @ViewSystem static void draw() {} } // <- Drawn.draw, @ViewSystem, Game
                class Ticked { @EcsSystem static void tick() {} } // <- Ticked.tick, @EcsSystem, Screen
                @EcsGame @EcsView(game = Game.class) class Both {} // <- Both
                @EcsView(game = Game.class, modules = Ticked.class) class Screen {
                    @ViewSystem static void write(PositionWriter at) {} // <- Screen.write, Position => ViewInput
                    @ViewSystem static void move(EntityQuery<Data.Moved> all) {} // <- Screen.move, Position
                    @ViewSystem static void peek(PlanReader plan) {} // <- Screen.peek, Plan, SERVER
                    @ViewSystem static void stray(other.Foreign foreign) {} // <- Screen.stray, Foreign
                    @ViewSystem static void reach(@Resource Simulation sim) {} // <- Screen.reach, Simulation
                    @ViewSystem static void fine(@Interpolated PositionReader at, GlowWriter glow, Frame frame) {}
                }
                """));
    }

    @Test
    void aViewsDeclarationsAreChecked() {
        Marked.assertOnlyMarked("MECS006", DATA, GAME, Marked.in("demo", """
                @EcsView(game = Game.class) class Screen {
                    static class Grid {}
                    @Component(singleton = true, scope = Scope.OWNER) record Mine() {} // <- Mine, OWNER
                    @ViewSystem void instance() {} // <- Screen.instance, static
                    @ViewSystem static void tick(Tick tick) {} // <- Screen.tick, Tick => Frame
                    @ViewSystem static void build(@Builds Grid grid) {} // <- Screen.build, @Builds
                    @ViewSystem static void edit(EntityLibrary library) {} // <- Screen.edit, EntityLibrary
                    @ViewSystem static void past(@Previous PositionReader at) {} // <- @Previous => @Interpolated
                    @ViewSystem static void whole(@Interpolated NameReader name) {} // <- no float
                    @ViewSystem static void own(@Interpolated GlowReader glow) {} // <- view component
                    @ViewSystem static void write(@Interpolated PositionWriter at) {} // <- writer
                    @ViewSystem static void snap(@Interpolated(snap = -1) PositionReader at) {} // <- snap = -1
                    @ViewSystem static void time(@Interpolated Frame frame) {} // <- no component
                    @OnAdded(Data.Position.class) static void added(@Interpolated PositionReader at) {} // <- added
                }
                @EcsView(game = String.class) class Lost {} // <- Lost, String, @EcsGame
                """));
    }

    @Test
    void aViewsBodiesNeverReachTheSimulation() {
        Marked.assertOnlyMarked("MECS007", DATA, GAME, Marked.in("ui", """
                @EcsView(game = demo.Game.class) class Screen {
                    static Simulation sim;
                    record Controls(Runner runner) { void stop() { runner.close(); } } // <- Screen.stop, Runner.close
                    static void put(Commands to, Object part) { to.set(null, part); } // <- Screen.helped, Name
                    @ViewSystem static void tick() { sim.tick(); // <- Screen.tick, Simulation.tick => ViewInput
                        sim.checksum(); }
                    @ViewSystem static void stop(@Resource Controls controls) { controls.stop(); }
                    @ViewSystem static void send(Commands to) { to.send("a"); } // <- Commands.send => loopback
                    @ViewSystem static void spawn(Commands to) {
                        to.spawn(new demo.Data.Glow(1), new demo.Data.Position(1)); // <- Commands.spawn, Position
                    }
                    @Startup static void cut(EntityLibrary all) { all.remove(null, demo.Data.Name.class); } // <- Name
                    @ViewSystem static void fine(Commands to, demo.Data.Position at, ViewInput input) {
                        put(to, new demo.Data.Glow(at.x() + (float) Math.random()));
                        to.remove(null, demo.Data.Glow.class);
                        input.send((Object) at);
                    }
                    @ViewSystem static void helped(Commands to) { put(to, new demo.Data.Name(1)); }
                    @ViewSystem @SuppressWarnings("MECS007") static void excused() { sim.tick(); }
                    public static void main(String[] args) { sim.advance(1); }
                }
                """));
    }

    @Test
    void theSimulationsBodiesNeverReachAView() {
        Marked.assertOnlyMarked("MECS007", DATA, Marked.in("demo", """
                @EcsGame class Game {
                    interface Ear { void hear(); }
                    record Held(View view) {}
                    @EcsSystem static void call() { Screen.shake(); } // <- Game.call, Screen.shake => Commands.send
                    @EcsSystem static void count() { Screen.frames++; } // <- Game.count, Screen.frames
                    @EcsSystem @SuppressWarnings("MECS008") static void log() { Screen.shake(); } // <- Game.log
                    @EcsSystem static void glow(Commands to) { to.spawn(new Data.Glow(1)); } // <- new Glow
                    @Startup static void has(EntityLibrary all) { all.has(null, Data.Glow.class); } // <- Glow
                    @Startup static void query(EntityLibrary all) { all.query(Data.Glowing.class); } // <- Glowing
                    @EcsSystem static void camera(@Resource Screen.Camera camera) { // <- Game.camera, Camera
                        camera.turn(); }
                    @EcsSystem static void tell(@Resource Ear ear) { ear.hear(); } // <- Game.tell, Speaker.hear
                    @EcsSystem static void update(@Resource Held held) { held.view().update(1); } // <- View.update
                    @EcsSystem static void fine(Commands to) { to.send(new Screen.Beep(Screen.Pitch.LOW)); }
                }
                @EcsView(game = Game.class) class Screen {
                    static int frames;
                    enum Pitch { LOW }
                    @Message record Beep(Pitch pitch) {}
                    static class Camera { void turn() { Math.random(); } }
                    static class Speaker implements Game.Ear { public void hear() { System.out.println(); } }
                    static void shake() { Math.random(); }
                }
                """));
    }

    @Test
    void aViewNeedNotBeDeterministicAndItsMessagesAreReceived() {
        Marked.assertOnlyMarked("MECS012", DATA, Marked.in("demo", """
                @EcsGame public class Game {
                    @Message public record Boom() {}
                    @Message(input = true) public record Jump() {} // <- Jump, players
                }
                """), Marked.in("ui", """
                @EcsView(game = demo.Game.class, modules = Sounds.class) class Screen {
                    record Spin(double angle) { Spin { angle = Math.sin(angle); } }
                    @Component(scope = Scope.VIEW) record Spark(Spin spin) {}
                    @Message record Fade(long at) { Fade { at = System.nanoTime(); } }
                    @Message record Unheard() {} // <- Unheard
                    static Frame frame;
                    static ViewInput input;
                    @ViewSystem static void draw(SparkWriter spark, Commands to) { to.loopback(new Fade(0)); }
                }
                class Sounds {
                    @Interpreter static void boom(demo.Game.Boom boom) { System.out.println(Math.random()); }
                    @Interpreter static void fade(Screen.Fade fade) {}
                    @Interpreter static void jump(demo.Game.Jump jump) {}
                }
                """));
    }

    @Test
    void aViewsModuleIsMissedOnlyWhereTheBuildHasAView() {
        String module = "class Hud { @ViewSystem static void draw() { Math.random(); } }";
        Marked.assertOnlyMarked("", DATA, GAME, Marked.in("ui", module));
        Marked.assertOnlyMarked(
                "MECS010",
                DATA,
                GAME,
                Marked.in("ui", module + " // <- Hud.draw => @EcsView"),
                Marked.in("demo", "@EcsView(game = Game.class) class Screen {}"));
    }

    @Test
    void aViewOfAGameInALibraryIsIsolatedInTheSameWay(@TempDir Path library) throws Exception {
        Build.writeClasses(Build.compile(DATA, GAME, Marked.in("demo", """
                public class Tools {
                    public static void clear(Commands to) { to.remove(null, Data.Position.class); }
                    public static void dim(Commands to) { to.remove(null, Data.Glow.class); }
                }
                """)), library);
        String view = Marked.in("ui", """
                @EcsView(game = demo.Game.class) class Screen {
                    @ViewSystem static void draw(@Interpolated demo.PositionReader at, demo.GlowWriter glow) {}
                    @ViewSystem static void dim(Commands to) { demo.Tools.dim(to); }
                    %s
                }
                """);
        for (String member : List.of(
                "",
                "@ViewSystem static void clear(Commands to) { demo.Tools.clear(to); } // <- Position, Tools.clear",
                "@ViewSystem static void peek(demo.PlanReader plan) {} // <- Plan, SERVER")) {
            JavaFileObject file = Build.source(view.formatted(member));
            Compilation compilation = Build.javac()
                    .withOptions("-cp", library + File.pathSeparator + System.getProperty("java.class.path"))
                    .compile(file);
            Marked.assertOnlyMarked("MECS007", file, compilation);
            assertThat(compilation.diagnostics()).hasSize(member.isEmpty() ? 0 : 1);
        }
    }

    @Test
    void aViewCannotEditThroughAProbe() {
        Marked.assertOnlyMarked("MECS007", Marked.in("demo", """
                @EcsGame class Game {
                    @EcsView(game = Game.class) static class Screen {
                        @ViewSystem static void cheat(@Resource dev.mecs.runtime.schema.Probe all) {} // <- Probe
                    }
                }
                """));
    }
}
