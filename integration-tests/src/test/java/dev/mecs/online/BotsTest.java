package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bots that fill a room's empty places, in the way that the manual shows. */
class BotsTest {
    private static final int PLACES = 3;

    private static final class Bots implements ServerListener {
        @Override
        public void roomOpened(Room room) {
            Deque<View> bots = new ArrayDeque<>();
            room.runner().afterTick(() -> {
                int wanted = PLACES - room.players().size();
                while (bots.size() > wanted) bots.pop().close();
                while (bots.size() < wanted) {
                    bots.push(Bazaar.window(new Bazaar.Diary()).join(room.simulation(), PLACES + 1 + bots.size()));
                }
                bots.forEach(bot -> bot.update(1.0 / 60));
            });
            room.ended().thenRun(() -> bots.forEach(View::close));
        }
    }

    private static List<Integer> owners(Server server) {
        Entities world = server.rooms().get(0).simulation().entities();
        return world.with(Bazaar.Stall.class).stream()
                .map(stall -> world.get(stall, Owner.class).player())
                .toList();
    }

    @Test
    void theyGiveWayToPlayersOutlastARestartAndKeepNoRoomOpen(@TempDir Path folder) throws Exception {
        Events events = new Events();
        Server.Builder builder = Server.builder(Bazaar.builder())
                .listener(events)
                .listener(new Bots())
                .maxPlayersPerRoom(PLACES)
                .holdEmptyRooms(Duration.ofSeconds(1))
                .saveIn(folder);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server first = network.start(builder);
            Guest ada = network.join();
            network.frames(5, ada);
            assertThat(owners(first)).containsExactly(1, 4, 5);
            Guest bob = network.join();
            Guest cy = network.join();
            network.frames(5, ada, bob, cy);
            assertThat(owners(first)).containsExactly(1, 2, 3);
            bob.close();
            cy.close();
            network.frames(30, ada);
            assertThat(owners(first)).containsExactly(1, 4, 5);

            first.close();
            Server second = network.start(builder);
            network.frames(120, ada);
            assertThat(owners(second).stream().distinct()).containsExactly(1, 4, 5);

            ada.close();
            network.until(() -> second.rooms().isEmpty());
            assertThat(events.warnings).isEmpty();
        }
    }
}
