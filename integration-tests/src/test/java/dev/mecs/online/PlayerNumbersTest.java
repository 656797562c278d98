package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which number a client gets, and that it never comes with another's hero. */
class PlayerNumbersTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Server.Builder guests = Server.builder(Mine.builder()).listener(events);

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private Server.Builder accounts() {
        return guests.authenticator(Login::credentials);
    }

    private int visit(String account, Object... inputs) throws IOException {
        try (Miner miner = Miner.join(network, account)) {
            Arrays.stream(inputs).forEach(miner.view::send);
            Miner.play(network, 5, miner);
            return miner.view.player();
        }
    }

    private String refusal(String account) {
        return assertThrows(RefusedException.class, () -> Miner.join(network, account))
                .getMessage();
    }

    @Test
    void aNewcomerGetsAnUnusedNumberOrElseTheOneThatHasBeenFreeLongest() throws IOException {
        network.start(accounts().maxPlayersPerRoom(3)).open("main");
        Miner slow = Miner.join(network, "ada");

        assertThat(visit("bob", new Mine.Retire())).isEqualTo(2);
        assertThat(visit("cy", new Mine.Retire())).isEqualTo(3);
        slow.view.send(new Mine.Retire());
        slow.close();
        network.frames(5);

        assertThat(Miner.join(network, "di").view.player()).isEqualTo(2);
        assertThat(Miner.join(network, "ed").view.player()).isEqualTo(3);
        assertThat(Miner.join(network, "flo").view.player()).isEqualTo(1);
    }

    @Test
    void aNumberStaysItsAccountsAcrossAnEmptyRoomAndARestart() throws IOException {
        Server.Builder builder = accounts().maxPlayersPerRoom(2).saveIn(folder).holdEmptyRooms(Duration.ZERO);
        Server first = network.start(builder);
        Miner.join(network, "ada", 5).close();
        Miner.join(network, "bob", 900).close();
        network.until(() -> first.rooms().isEmpty());
        first.close();
        Server second = network.start(builder);

        assertThat(refusal("cy")).isEqualTo("The room is full: it has 2 players.");
        assertThat(Miner.join(network, "bob", 1).gold()).containsExactly(901L);
        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(6L);
        assertThat(second.rooms().get(0).accounts()).containsExactly(1, "ada", 2, "bob");
    }

    @Test
    void whatOnlyItsPlayerSeesKeepsANumberUntilTheHostReleasesIt() throws IOException {
        Room room = network.start(accounts().maxPlayersPerRoom(1)).open("main");
        visit("ada", new Mine.Scout(), new Mine.Retire());
        assertThat(refusal("bob")).startsWith("The room is full");

        room.release("ada");

        assertThat(Miner.join(network, "bob").view.player()).isEqualTo(1);
        assertThat(room.accounts()).containsExactly(1, "bob");
    }

    @Test
    void aBotTakesNoAccountsNumber() throws IOException {
        Room room = network.start(accounts()).open("main");
        Miner.join(network, "ada", 5).close();
        network.frames(5);

        View bot = network.own(Mine.view(new Mine.Log()).join(room.simulation()));

        assertThat(bot.player()).isEqualTo(2);
        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(6L);
    }

    @Test
    void aGuestsLeftoversAreTheLastResort() throws IOException {
        network.start(guests.maxPlayersPerRoom(2)).open("main");
        visit("", new Mine.Dig(5));
        visit("", new Mine.Retire());
        network.frames(5);

        assertThat(Miner.join(network, "", 1).gold()).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"'', '', false", "ada, bob, false", "'', '', true"})
    void aPausedRoomShowsANewcomerNothingOfTheLeavers(String first, String second, boolean restart) throws IOException {
        Server.Builder builder = accounts().maxPlayersPerRoom(1).saveIn(folder);
        Server server = network.start(builder);
        Miner leaver = Miner.join(network, first, 900);
        server.open("main").runner().pause();
        leaver.view.send(new Mine.Retire());
        leaver.close();

        Miner newcomer = Miner.join(network, second, 7);
        if (restart) {
            server.close();
            server = network.start(builder);
            network.until(newcomer.client::isConnected);
        }
        Miner.play(network, 10, newcomer);
        assertThat(server.open("main").players()).containsExactly(1, second);
        assertThat(newcomer.heroes()).isEmpty();
        server.open("main").runner().resume();
        Miner.play(network, 10, newcomer);

        assertThat(newcomer.gold()).containsExactly(7L);
        assertThat(newcomer.log.mostGoldSeen).isLessThan(900);
        assertThat(events.warnings).isEmpty();
    }

    @Test
    void aNewcomerWhoWaitedInAPauseIsTurnedAwayIfTheLeaversHeroStays() throws IOException {
        Room room = network.start(accounts().maxPlayersPerRoom(1)).open("main");
        Miner leaver = Miner.join(network, "ada", 900);
        room.runner().pause();
        leaver.close();
        Miner newcomer = Miner.join(network, "bob");

        room.runner().resume();
        Miner.play(network, 10, newcomer);

        assertThat(newcomer.reason()).startsWith("The room is full");
        assertThat(newcomer.log.heroesAdded).isEqualTo(0);
        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(901L);
    }

    @Test
    void aSaveThatNamesNoAccountsGivesItsHeroesToNobody() throws IOException {
        try (Simulation sim = Mine.builder().build()) {
            sim.edit().spawn(new Owner(1), new Mine.Hero(900, ""));
            sim.snapshot().writeTo(folder.resolve("room-main.save"));
        }
        Room room =
                network.start(accounts().maxPlayersPerRoom(2).saveIn(folder)).open("main");

        assertThat(Miner.join(network, "cy", 1).gold()).containsExactly(1L);
        assertThat(refusal("di")).startsWith("The room is full");
        assertThat(events.warnings.get(0)).contains("has entities of the players [1], but not their accounts");

        room.release("");
        assertThat(Miner.join(network, "di", 1).gold()).containsExactly(901L);
    }
}
