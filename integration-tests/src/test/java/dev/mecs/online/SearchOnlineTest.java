package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game whose state depends on the order of its searches, across a network and with its marks taken off. */
class SearchOnlineTest {
    private static final String SOURCE = """
            package herd;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            @EcsGame
            public final class Game {
                @Component %s record Spot(float x, float y, %s int pen) {}
                @Query interface Other { @Previous SpotReader spot(); }
                @Startup
                static void begin(EntityLibrary library) {
                    for (int i = 0; i < 200; i++) library.spawn(new Spot(i * 7 %% 23, i * 5 %% 19, i %% 9));
                }
                @EcsSystem
                static void jostle(SpotWriter spot, EntityQuery<Other> others) {
                    for (Other other : %s) spot.x(0.75f * spot.x() + 0.25f * other.spot().y());
                    for (Other other : %s) spot.y(0.5f * spot.y() + other.spot().x() %% 11);
                }
            }
            """;

    @TempDir
    Path folder;

    private static Simulation.Builder game(Object... parts) throws ReflectiveOperationException {
        return Simulation.builder(Build.registry(Build.load(Build.compile(SOURCE.formatted(parts))), "herd.Game"));
    }

    @Test
    void aLockstepPeerThatJoinsLateStaysInStep() throws Exception {
        Simulation.Builder game = game(
                "@Coordinates",
                "@Indexed",
                "others.within(spot.x(), spot.y(), 2)",
                "others.where(Spot.class, spot.pen())");
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room = network.start(Server.builder(game).lockstep(folder)).open("main");
            network.frames(20);
            Client peer = network.own(network.client()
                    .lockstep(game, folder)
                    .join(View.builder(ViewMirror.plainView(room.simulation().game()))));
            while (room.simulation().tickNumber() < 80) {
                network.frames(1);
                peer.view().update(1 / 60.0);
            }

            assertThat(peer.view().disconnected()).isEmpty();
            Simulation copy = peer.simulation().orElseThrow();
            assertThat(copy.tickNumber()).isGreaterThan(60);
            try (Simulation alone = game.build()) {
                alone.advance((int) copy.tickNumber());
                assertThat(spots(copy)).isEqualTo(spots(alone));
            }
        }
    }

    @Test
    void marksChangeNoChecksumAndKeepSavesLoading() throws Exception {
        Path save = folder.resolve("herd.save");
        try (Simulation plain = game("", "", "others", "others").build();
                Simulation marked =
                        game("@Coordinates", "@Indexed", "others", "others").build()) {
            plain.advance(3);
            plain.snapshot().writeTo(save);

            marked.restore(Snapshot.read(save));
            plain.tick();
            marked.tick();

            assertThat(marked.checksum()).isEqualTo(plain.checksum());
        }
    }

    private static List<List<Value>> spots(Simulation sim) {
        Mirror mirror = Mirror.of(sim);
        return mirror.with().stream().map(mirror::components).toList();
    }
}
