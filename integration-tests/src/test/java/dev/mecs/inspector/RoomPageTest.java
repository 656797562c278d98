package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.harness.Chromium;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page of a server's room, in Chromium, with clients over QUIC on loopback. */
@Timeout(120)
class RoomPageTest {
    private static final Pattern RATE = Pattern.compile("^[1-9][\\d.]* K?B/s$");

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium("the inspector's page");

    private final Simulation.Builder game = Simulation.builder(RegattaRegistry.get());
    private final Server.Builder builder = Server.builder(game)
            .address(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .authenticator(login -> login.credentials());
    private final List<Client> clients = new ArrayList<>();
    private Server server;
    private Room room;
    private Inspector inspector;
    private Page page;

    @BeforeAll
    static void allowForASlowMachine() {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterEach
    void close() throws IOException {
        clients.forEach(Client::close);
        inspector.close();
        server.close();
    }

    private void open() throws IOException {
        server = builder.start();
        room = server.open("main");
        inspector = Inspector.attach(room);
        page = CHROMIUM.newPage(url -> url.startsWith(inspector.url().toString()));
        page.navigate(inspector.url().toString());
        page.waitForSelector(".row");
    }

    private Client.Builder client(String account) {
        return Client.builder(server.address()).pin(server.fingerprint()).credentials(account);
    }

    private Client join(Client.Builder client) throws IOException {
        Client joined = client.join(View.builder(ShoreRegistry.get()));
        clients.add(joined);
        return joined;
    }

    private LocatorAssertions expect(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector));
    }

    private void playUntil(BooleanSupplier condition) {
        page.waitForCondition(() -> {
            clients.forEach(client -> client.view().update(0.1));
            return condition.getAsBoolean();
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void clientsSeeAPauseAStepAndAnEdit(boolean lockstep, @TempDir Path folder) throws IOException {
        if (lockstep) builder.lockstep(folder);
        open();
        View view = join(lockstep ? client("ada").lockstep(game, folder) : client("ada"))
                .view();
        expect("#game").hasText("Regatta, room main");

        page.click("#pause");
        expect("#status").hasText("paused");
        long paused = room.simulation().tickNumber();
        playUntil(() -> view.tickNumber() == paused);
        page.fill("[aria-label='Course laps']", "3");
        page.press("[aria-label='Course laps']", "Enter");
        playUntil(() -> view.entities().singleton(Regatta.Course.class).laps() == 3);
        assertThat(view.tickNumber()).isEqualTo(paused);

        page.click("#step");
        playUntil(() -> view.tickNumber() > paused);
        assertThat(room.simulation().tickNumber()).isEqualTo(paused + 1);
        page.click("#pause");
        playUntil(() -> view.tickNumber() > paused + 10);
        assertThat(view.disconnected()).isEmpty();
    }

    @Test
    void eachPlayerHasItsOwnLinkAndBytes() throws IOException {
        open();
        expect("#no-players").isVisible();
        page.click(".row >> nth=0");
        expect("[data-type=Boat] .replication").hasText("For views: x in steps of 0.25, heading is an angle");
        join(client("<b>ada</b>"));
        Client far = join(client("bob").simulateNetwork(Duration.ofMillis(200), Duration.ZERO, 0.1));

        expect("#links tr:has-text('<b>ada</b>') .sent").hasText(RATE);
        expect("#links tr:has-text('<b>ada</b>') .loss").hasText("0.0%");
        expect("#links tr:has-text('bob') .trip").hasText(Pattern.compile("^([2-9]\\d\\d|\\d{4}) ms$"));
        expect("#links tr:has-text('bob') .loss").hasText(Pattern.compile("^[1-9]"));
        page.click("#links tr:has-text('bob')");
        expect("#receiver").hasText("To player 2");
        expect("#types tr:has-text('Headers') .sent").hasText(RATE);
        expect("#types tr:has-text('Horn') .sent").hasText(RATE);
        expect("#types tr:has-text('Boat') .fields").hasText(Pattern.compile("^x [\\d.]+ K?B/s"));

        far.close();
        expect("#links tr").hasCount(1);
        expect("#receiver").hasText("To player 1");
        room.end("The race is over.");
        expect("#notice").hasText("The room has closed. This is how it was last seen.");
    }

    @Test
    void theInspectorSaysWhyItsRoomFailedAndThenCloses() throws IOException {
        builder.listener(ServerListener.logging(line -> {}));
        open();
        room.simulation().submit(new Regatta.Capsize());

        String notice = "all hands lost";
        expect("#status").hasText("closed");
        expect("#notice").containsText(notice);
        expect("#trace").containsText("at dev.mecs.inspector.Regatta");
        assertThat(assertThrows(IllegalStateException.class, () -> Inspector.attach(room)))
                .hasMessageThat()
                .contains("Room main has closed");
        List<Object> unanswered = new ArrayList<>();
        page.onRequestFailed(unanswered::add);
        page.waitForCondition(() -> !unanswered.isEmpty());
        expect("#notice").containsText(notice);
    }
}
