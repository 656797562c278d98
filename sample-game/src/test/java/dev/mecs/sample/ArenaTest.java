package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Components.Hero;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The arena's command, with its files and its server. */
class ArenaTest {
    @TempDir
    Path folder;

    /** A word that starts with % is a file in the test's folder. */
    private Result run(String options) {
        return Result.run(Stream.of(("arena --headless " + options).split(" "))
                .map(word ->
                        word.startsWith("%") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new));
    }

    @Test
    void botsWinAMatchWhichStaysWon() {
        Result played = run("--players 2 --save %end");

        assertThat(played.out().get(0)).startsWith("arena: won at tick ");
        assertThat(played.out().get(1)).containsMatch("most enemies at once: (1[5-9]|20)\\d\\d,");
        assertThat(String.join("\n", played.out()))
                .containsMatch("player 1: .* kills: \\d{4}\nplayer 2: .* kills: \\d{4}");
        assertThat(run("--load %end").checksum()).isEqualTo(played.checksum());
    }

    @Test
    void aSaveGoesOnWithAllItsPlayersAndARecordingReplaysOnOtherThreads() {
        String saved = run("--players 3 --ticks 400 --save %a --record %first").checksum();
        Result loaded = run("--load %a --ticks 200 --save %b --record %second");

        assertThat(loaded.out().get(0)).startsWith("arena: stopped at tick 600");
        assertThat(String.join("\n", loaded.out())).containsMatch("player 3: .* kills: [1-9]");
        assertThat(run("--replay %first").checksum()).isEqualTo(saved);
        assertThat(run("--replay %second --threads 3").checksum()).isEqualTo(loaded.checksum());
    }

    @Test
    void wrongOptionsAreOneLine() {
        run("--players 9").assertFails(2, "from 1 to 8");
        Result.run("server", "--game", "arena", "--level", "cave").assertFails(2, "--level cannot be combined");
    }

    @Test
    void botsStartAMatchOnAServerAndFight() throws Exception {
        try (Server server = new ArenaGame().server(1).port(0).start()) {
            String address = "localhost:" + server.address().getPort();
            Room room = server.open("main");
            CompletableFuture<Result> bots = CompletableFuture.supplyAsync(
                    () -> run("--players 2 --connect " + address + " --pin " + server.fingerprint()));
            Programs.await("two heroes with kills", () -> killers(room.simulation()), count -> count == 2);
            room.end("Closing time.");

            assertThat(bots.get().out()).hasSize(2);
            assertThat(String.join("\n", bots.get().err())).contains("Closing time.");
        }
    }

    private static long killers(Simulation sim) {
        return sim.betweenTicks(() -> sim.entities().with(Hero.class).stream()
                .filter(hero -> sim.entities().get(hero, Hero.class).kills() > 0)
                .count());
    }
}
