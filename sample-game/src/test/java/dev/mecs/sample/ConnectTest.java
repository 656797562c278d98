package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.net.Server;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.LevelParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bots' client in this JVM, against a server of the test's own. */
class ConnectTest {
    private static final String HALL = "........\nS..o...X\n########";

    @TempDir
    Path folder;

    @Test
    void botsFinishALevelAndGiveTheirSeatsUp() throws Exception {
        try (Server server = server().start()) {
            Result result = bots(server, "--pin", server.fingerprint(), "--level", hall(), "--players", "2");

            assertThat(result.exit()).isEqualTo(0);
            assertThat(String.join("\n", result.out()))
                    .containsMatch("(?s)level finished.*player 1: escaped.*round trip");
            Programs.await("no players", server.stats()::players, players -> players == 0);
        }
    }

    @Test
    void aBotPlaysInLockstep() throws Exception {
        try (Server server = server().lockstep(folder).revealHiddenState().start()) {
            Result result =
                    bots(server, "--pin", server.fingerprint(), "--level", hall(), "--lockstep", folder.toString());

            assertThat(result.out()).contains("player 1: escaped, coins: 1, deaths: 0");
        }
    }

    @Test
    void aBotPlaysWithRollback() throws Exception {
        try (Server server = server().lockstep(folder).revealHiddenState().start()) {
            String pin = "--pin=" + server.fingerprint();
            String lockstep = "--lockstep=" + folder;
            Result result = bots(server, pin, "--level", hall(), lockstep, "--rollback", "--delay", "100");

            assertThat(result.out()).contains("player 1: escaped, coins: 1, deaths: 0");
            bots(server, pin, "--rollback").assertFails(2, "--rollback needs --lockstep.");
            bots(server, pin, lockstep, "--rollback=0").assertFails(2, "Give 1 to 64");
        }
    }

    @Test
    void aRefusalIsOneLine() throws Exception {
        try (Server server = server().start()) {
            bots(server, "--pin", server.fingerprint()).assertFails(1, "8x3 level");
            bots(server, "--pin", "0".repeat(64)).assertFails(1, "not the pinned");
            bots(server).assertFails(1, "pin the fingerprint");
            bots(server, "--trust", folder.resolve("none.pem").toString()).assertFails(1, "none.pem");
        }
    }

    @Test
    void theEndOfAConnectionIsOneLine() throws Exception {
        String walledIn = "S.#X\n####";
        String level = Files.writeString(folder.resolve("cell"), walledIn).toString();
        try (Server server = Server.builder(PlatformerSetup.builder(LevelParser.parse("cell", walledIn)))
                .port(0)
                .start()) {
            CompletableFuture<Result> bots =
                    CompletableFuture.supplyAsync(() -> bots(server, "--pin", server.fingerprint(), "--level", level));
            Programs.await("the bot", server.stats()::players, players -> players == 1);
            server.open("main").end("Closing time.");
            Result result = bots.get();

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.err().get(result.err().size() - 1)).matches("error: .*Closing time\\.");
        }
    }

    private static Server.Builder server() throws Exception {
        return Server.builder(PlatformerSetup.builder(LevelParser.parse("hall", HALL)))
                .port(0);
    }

    private String hall() throws IOException {
        return Files.writeString(folder.resolve("hall"), HALL).toString();
    }

    private static Result bots(Server server, String... options) {
        String address = "localhost:" + server.address().getPort();
        return Result.run(Stream.concat(Stream.of("platformer", "--headless", "--connect", address), Stream.of(options))
                .toArray(String[]::new));
    }
}
