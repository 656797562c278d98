package dev.mecs.dev;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.EventSet;
import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.inspector.Visitor;
import dev.mecs.processor.dev.DevMode;
import dev.mecs.testing.DatabaseEditor;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One sitting of an author with dev mode. Starting it is slow, so one process goes through all the cases in turn. */
@Timeout(600)
class DevModeTest {
    private static final String MILL = "java/game/Mill.java";
    private static final String SCREEN = "java/game/Screen.java";
    private static final String RELOADED = "[dev] Reloaded.";

    @TempDir
    Path project;

    private DevSession dev;
    private URI inspector;
    private String debugPort;

    @Test
    void anAuthorChangesARunningGame() throws Exception {
        for (String name : List.of("Main", "Mill", "Screen")) copy(name + ".java.txt", "java/game/" + name + ".java");
        copy("Things.json", "prefabs/game/Things.json");
        Path assets = project.resolve("src/main/assets/mill.db");
        DatabaseEditor editor = new DatabaseEditor(assets, AssetTables.script("game"));
        Process process = Jvm.current()
                .with("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .start(
                        DevMode.class,
                        "--project=" + project,
                        "-Amecs.assets=" + assets,
                        "-J-XX:TieredStopAtLevel=1",
                        "-J-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0",
                        "game.Main");
        try (editor;
                DevSession session = new DevSession(project, process)) {
            dev = session;
            awaitStart();
            awaitBoth("speed=1 weight=10 turns=0");
            dev.enter("p");
            awaitBoth("speed=1 weight=10 turns=5");

            changesAConstantAPrefabAndAViewInOneReload();
            goesOnAfterErrorsOfTheCompilerAndOfTheProcessor();
            addsAFieldAComponentAndASystem();
            pausesBeforeATickThatThrows();
            stopsAtABreakpointInReloadedCode();
            losesDataOnlyWhenAllowed();
            followsADatabaseThatAnEditorHasOpen(editor);
            saysWhatCannotBeReloaded();

            List<ProcessHandle> games = process.descendants().toList();
            assertThat(dev.quit()).isEqualTo(0);
            assertThat(games.stream().map(ProcessHandle::isAlive).toList()).containsExactly(false);
        }
    }

    private void changesAConstantAPrefabAndAViewInOneReload() throws Exception {
        dev.edit(MILL, "SPEED = 1", "SPEED = 2");
        dev.edit("prefabs/game/Things.json", "10", "20");
        dev.edit(SCREEN, "\"speed=\"", "\"pace=\"");
        dev.await(RELOADED);
        awaitBoth("pace=2 weight=20 turns=5");
    }

    private void goesOnAfterErrorsOfTheCompilerAndOfTheProcessor() throws Exception {
        dev.edit(MILL, "wheel.speed(SPEED);", "wheel.speed(SPEEED);");
        assertThat(dev.await("does not compile")).containsMatch("Mill.java:\\d+: error: cannot find symbol");
        awaitBoth("pace=2 weight=20 turns=5");
        assertThat(inspectorState()).contains("SPEEED");
        assertThat(dev.log().split(Pattern.quote(RELOADED), -1)).hasLength(2);

        dev.edit(MILL, "SPEEED", "(int) System.nanoTime()");
        assertThat(dev.await("does not compile")).contains("MECS008");
        dev.edit(MILL, "(int) System.nanoTime()", "SPEED + 1");
        dev.await(RELOADED);
        awaitBoth("pace=3 weight=20 turns=5");
        assertThat(inspectorState()).doesNotContain("problems");
    }

    /** Main goes on reading and sending these types, through the classes that it started with. */
    private void addsAFieldAComponentAndASystem() throws Exception {
        dev.edit(MILL, "Wheel(int turns, int speed)", "Wheel(int wear, int turns, int speed)");
        dev.edit(MILL, "@EcsGame", "@EcsGame(modules = Bags.class)");
        dev.edit(MILL, "wheel, int turns)", "wheel, long turns)");
        dev.edit(MILL, "+ push.turns()", "+ (int) push.turns()");
        dev.edit(SCREEN, "SackReader sack,", "SackReader sack, BagReader bag,");
        dev.edit(SCREEN, "sack.weight()", "(sack.weight() + bag.extra())");
        Files.writeString(project.resolve("src/main/java/game/Bags.java"), """
                package game;

                import dev.mecs.annotations.*;
                import dev.mecs.runtime.*;

                final class Bags {
                    @Component record Bag(int extra) {}

                    @EcsSystem
                    @With(Mill.Sack.class)
                    @Without(Bag.class)
                    static void pack(Entity mill, Commands commands) {
                        commands.set(mill, new Bag(100));
                    }
                }
                """);
        assertThat(dev.await(RELOADED)).contains("keeps the old version of: Main.push. ");
        awaitBoth("pace=3 weight=120 turns=5");
        dev.enter("p");
        awaitBoth("pace=3 weight=120 turns=10");
    }

    /** The input that threw is kept, so each wheel has had it once in the end. */
    private void pausesBeforeATickThatThrows() throws Exception {
        dev.edit(MILL, "(int) push.turns());", "(int) push.turns());\n wheel.wear(1 / wheel.wear());");
        dev.await(RELOADED);
        awaitBoth("pace=3 weight=120 turns=10");
        dev.enter("p");
        dev.await("Paused just before tick");
        assertThat(dev.await("Paused just before tick")).contains("Mill.java:");
        awaitStatus("Local pace=3 weight=120 turns=10");
        assertThat(inspectorState()).contains("by zero");

        dev.edit(MILL, "1 / wheel.wear()", "7");
        dev.await(RELOADED);
        awaitBoth("pace=3 weight=120 turns=15");
    }

    private void stopsAtABreakpointInReloadedCode() throws Exception {
        AttachingConnector socket = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> address = socket.defaultArguments();
        address.get("hostname").setValue("127.0.0.1");
        address.get("port").setValue(debugPort);
        VirtualMachine game = socket.attach(address);
        try {
            List<String> lines = Files.readAllLines(project.resolve("src/main").resolve(MILL));
            int line = lines.indexOf(" wheel.wear(7);") + 1;
            for (ReferenceType version : game.classesByName("game.Mill")) {
                version.locationsOfLine(line)
                        .forEach(place -> game.eventRequestManager()
                                .createBreakpointRequest(place)
                                .enable());
            }
            dev.enter("p");
            EventSet events = game.eventQueue().remove();
            while (!(events.eventIterator().next() instanceof BreakpointEvent)) {
                events = game.eventQueue().remove();
            }
            BreakpointEvent stop = (BreakpointEvent) events.eventIterator().next();
            assertThat(stop.thread().frame(0).visibleVariableByName("push")).isNotNull();
        } finally {
            game.dispose();
        }
        awaitBoth("pace=3 weight=120 turns=20");
    }

    private void losesDataOnlyWhenAllowed() throws Exception {
        Files.delete(project.resolve("src/main/java/game/Bags.java"));
        dev.edit(MILL, "(modules = Bags.class)", "");
        dev.edit(SCREEN, " BagReader bag,", "");
        dev.edit(SCREEN, "bag.extra()", "1");
        assertThat(dev.await("Not reloaded")).contains("Data would be lost: Bag is gone");
        awaitBoth("pace=3 weight=120 turns=20");
        assertThat(inspectorState()).contains("Bag is gone");
        dev.enter("l");
        dev.await(RELOADED);
        awaitBoth("pace=3 weight=21 turns=20");
    }

    private void followsADatabaseThatAnEditorHasOpen(DatabaseEditor editor) throws Exception {
        editor.execute("INSERT INTO mecs_components (name) VALUES ('Fine flour')");
        assertThat(dev.await("does not compile")).containsMatch("MECS013.*Fine flour");
        editor.execute("UPDATE mecs_components SET name = 'Flour'");
        dev.await(RELOADED);
    }

    private void saysWhatCannotBeReloaded() throws Exception {
        dev.edit("java/game/Main.java", "Thread.sleep(15)", "Thread.sleep(14)");
        assertThat(dev.await(RELOADED)).contains("keeps the old version of: Main.main");

        dev.edit(SCREEN, "int added;", "int added, more;");
        assertThat(dev.await("Not reloaded")).contains("The resource Label");
        dev.edit(SCREEN, "left + gap", "left.strip() + gap");
        assertThat(dev.await("Not reloaded")).contains("the static Screen.Style.gap");
        dev.enter("r");
        awaitStart();
        awaitBoth("pace=3 weight=21 turns=0");
    }

    private void copy(String resource, String file) throws IOException {
        Path target = project.resolve("src/main").resolve(file);
        Files.createDirectories(target.getParent());
        try (InputStream in = DevModeTest.class.getResourceAsStream(resource)) {
            Files.copy(in, target);
        }
    }

    private void awaitStart() throws InterruptedException {
        debugPort = dev.await("Listening for transport").replaceFirst("(?s).* ", "");
        inspector = URI.create(dev.await("Hello at ").replaceFirst("(?s).* ", ""));
    }

    /** Both views have that state, have seen no reset, and the client predicts. */
    private void awaitBoth(String state) throws Exception {
        awaitStatus("Local " + state + " added=1. Online " + state + " added=1 predicting=true.");
    }

    private void awaitStatus(String expected) throws Exception {
        for (int tries = 0; ; tries++) {
            dev.enter("?");
            if (dev.await("Local ").contains(expected)) return;
            assertWithMessage("Tries for %s, after:\n%s", expected, dev.log().replaceAll("(?m)^(.*\n)\\1+", "$1"))
                    .that(tries)
                    .isLessThan(300);
        }
    }

    private String inspectorState() throws Exception {
        return new Visitor(inspector).post("state", "entity", "0v1").body();
    }
}
