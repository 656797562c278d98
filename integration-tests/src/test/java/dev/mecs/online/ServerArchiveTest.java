package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGameRegistry;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A folder that a release's server saved, and that every later one must resume. Never change its files. */
class ServerArchiveTest {
    @ParameterizedTest
    @CsvSource({"version-1/, room-main.seats", "version-2/, room-main.open"})
    void aRoomResumesWithItsSeatsAndTheirMessages(String version, String besideTheSave, @TempDir Path folder)
            throws Exception {
        for (String name : List.of("room-main.save", besideTheSave)) {
            try (InputStream archived = getClass().getResourceAsStream(version + name)) {
                Files.copy(archived, folder.resolve(name));
            }
        }
        List<String> resumed = new ArrayList<>();
        ServerListener listener = new ServerListener() {
            @Override
            public void seatRestored(Room room, int player, String account) {
                resumed.add(player + " " + account);
            }
        };
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room = network.start(
                            Server.builder(Market.builder()).saveIn(folder).listener(listener))
                    .rooms()
                    .get(0);
            room.runner().pause();
            assertThat(room.simulation().tickNumber()).isEqualTo(23);
            assertThat(room.simulation().checksum()).isEqualTo(0xabc51f3f6fa9a43dL);

            Stranger ada = new Stranger(network.transport());
            ada.say(
                    RecordKind.HELLO,
                    new Hello(
                                    "main",
                                    false,
                                    false,
                                    "",
                                    "ticket of ada",
                                    2,
                                    true,
                                    0,
                                    Stranger.manifest(MarketGameRegistry.get()),
                                    Map.of())
                            .encode());
            network.until(ada::isWelcome);
            network.frames(2);
            assertThat(ada.reason()).isNull();
            assertThat(ada.player).isEqualTo(1);
            assertThat(ada.sentRecords).isEqualTo(8);
            assertThat(resumed).containsExactly("1 ada", "2 Zo\u00eb");
        }
    }
}
