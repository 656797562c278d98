package dev.mecs.behaviour.flight;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.mecs.behaviour.Simulations;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlightRecorderTest {
    private static final String TICK = "dev.mecs.Tick";
    private static final String SYSTEM = "dev.mecs.System";

    @RegisterExtension
    final Simulations games = new Simulations(FlightGameRegistry.get());

    @TempDir
    Path folder;

    private List<RecordedEvent> record(Simulation sim, int ticks, String wanted) throws IOException {
        Path file = folder.resolve("game.jfr");
        try (Recording recording = new Recording()) {
            recording.disable(wanted.equals(TICK) ? SYSTEM : TICK);
            recording.start();
            sim.advance(ticks);
            recording.stop();
            recording.dump(file);
        }
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getCategoryNames().contains("MECS"))
                .toList();
    }

    @Test
    void aRecordingThatStartsLateHasEachTickFromThenOn() throws IOException {
        Simulation sim = games.start();
        sim.edit().spawnMany(2_000, new FlightGame.Fuel(1));
        sim.tick();

        assertThat(record(sim, 2, TICK).stream()
                        .map(event -> List.of(
                                event.getString("game"),
                                event.getLong("tick"),
                                event.getLong("visited"),
                                event.getLong("skipped"))))
                .containsExactly(
                        List.of(FlightGameRegistry.get().name(), 2L, 2_001L, 0L),
                        List.of(FlightGameRegistry.get().name(), 3L, 1L, 2_000L));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theEventsOfASystemAddUpToItsVisits(int threads) throws IOException {
        Simulation sim = games.start(builder -> Simulations.splitting(builder, threads, games.pool(1)));
        sim.edit().spawnMany(2_000, new FlightGame.Fuel(0));

        Map<String, Integer> visits = record(sim, 2, SYSTEM).stream()
                .collect(groupingBy(
                        event -> event.getLong("tick") + " " + event.getString("method"),
                        summingInt(event -> event.getInt("visited"))));
        assertThat(visits)
                .containsExactly("1 FlightGame.burn", 2_000, "1 FlightGame.count", 1, "2 FlightGame.count", 1);
    }

    @Test
    void aGameRunsWithoutTheModule() throws Exception {
        assertThat(Jvm.current()
                        .with("--limit-modules", "java.base,jdk.unsupported")
                        .run(FlightGame.class))
                .isEqualTo("Clock[ticks=3]");
    }

    @Test
    void noEventIsLoadedUntilTheRecorderStarts() throws Exception {
        String loaded = Jvm.current().with("-verbose:class").run(FlightGame.class);
        assertThat(loaded).contains("jdk.jfr.FlightRecorder");
        assertThat(loaded).doesNotContain("jdk.jfr.Event");
    }
}
