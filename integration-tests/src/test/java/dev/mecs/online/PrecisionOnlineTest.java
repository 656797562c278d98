package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds of one game that differ only in their precisions, angles and sight. */
class PrecisionOnlineTest {
    private static final String SOURCE = """
            package kite;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            @EcsGame
            public final class Game {
                @Component @Coordinates record Spot(%s float x, float y) {}
                @Component %s record Tail(%s float turn, %s float reach) {}
                @Startup
                static void begin(EntityLibrary library) { library.spawn(new Spot(0, 0), new Tail(0, 1)); }
                @EcsSystem
                static void drift(SpotWriter spot) { spot.x(spot.x() + 0.013f); }
            }
            """;

    private static GameRegistry plain;
    private static GameRegistry coarse;
    private static GameRegistry fine;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws ReflectiveOperationException {
        plain = game("", "", "", "");
        coarse = game("@Precision(0.1f)", "@AlwaysInSight", "@Angle", "@SightRadius");
        fine = game("@Precision(1 / 64f)", "", "", "");
    }

    private static GameRegistry game(Object... marks) throws ReflectiveOperationException {
        return Build.registry(Build.load(Build.compile(SOURCE.formatted(marks))), "kite.Game");
    }

    private static View.Builder viewOf(GameRegistry game) {
        return View.builder(ViewMirror.plainView(game));
    }

    @Test
    void theMarksChangeNoChecksumAndKeepSavesLoading() throws Exception {
        Path save = folder.resolve("kite.save");
        try (Simulation before = Simulation.builder(plain).build()) {
            for (GameRegistry changed : List.of(coarse, fine)) {
                before.advance(3);
                before.snapshot().writeTo(save);
                try (Simulation after = Simulation.builder(changed).build();
                        View view = viewOf(changed).watch(after)) {
                    after.restore(Snapshot.read(save));
                    before.advance(5);
                    after.advance(5);
                    view.update(1);

                    assertThat(after.checksum()).isEqualTo(before.checksum());
                }
            }
        }
    }

    @Test
    void aClientWithOtherStepsIsRefusedAndToldBoth() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room =
                    network.start(Server.builder(Simulation.builder(coarse))).open("main");

            assertThat(assertThrows(
                            RefusedException.class, () -> network.client().join(viewOf(fine))))
                    .hasMessageThat()
                    .containsMatch(
                            "Spot is .* x in steps of 0.1 on the server, but .* x in steps of 0.015625 on the client");
            assertThat(assertThrows(
                            RefusedException.class, () -> network.client().join(viewOf(plain))))
                    .hasMessageThat()
                    .contains("x in steps of 0.1 on the server, but SHARED component (float x, float y) on the client");
            assertThat(room.players()).isEmpty();

            network.own(network.client().join(viewOf(coarse)));
            assertThat(room.players()).hasSize(1);
        }
    }

    @Test
    void toolsAreToldTheMarksInWords() {
        assertThat(coarse.describeReplication())
                .containsExactly(
                        "kite.Game.Spot", List.of("x in steps of 0.1"),
                        "kite.Game.Tail", List.of("turn is an angle", "reach is a sight radius", "always in sight"));
        assertThat(plain.describeReplication()).isEmpty();
    }
}
