package dev.mecs.behaviour.migrations;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Releases of a game that differ in the history of a component, which grows by one in each tick. */
class HistoryChangeTest {
    private static final Saga SHORT = Saga.with(history(2));
    private static final Saga LONG = Saga.with(history(5));

    @TempDir
    Path folder;

    private static String history(int ticks) {
        return "@Component record Place => @Component(history = " + ticks + ") record Place";
    }

    private static Simulation started(Saga version) {
        Simulation sim = version.builder().build();
        Mirror.of(sim).spawn(List.of(version.value("Place", Map.of("x", 0))));
        return sim;
    }

    private static List<Object> past(Simulation sim) {
        return SnapshotEditor.of(sim.snapshot()).history().stream()
                .map(past -> past.value().orElseThrow().get("x"))
                .toList();
    }

    private Simulation loaded(Saga from, Saga into) throws IOException {
        try (Simulation old = started(from)) {
            old.advance(10);
            old.snapshot().writeTo(folder.resolve("save"));
        }
        Simulation sim = into.builder().build();
        sim.restore(Snapshot.read(folder.resolve("save")));
        return sim;
    }

    private void assertLoads(Saga from, Saga into, Object... past) throws IOException {
        try (Simulation sim = loaded(from, into);
                Simulation always = started(into)) {
            assertThat(past(sim)).containsExactly(past).inOrder();
            sim.advance(5);
            always.advance(15);
            assertThat(sim.checksum()).isEqualTo(always.checksum());
        }
    }

    @Test
    void savesLoadWithTheTicksThatBothKeep() throws IOException {
        assertLoads(LONG, LONG, 9f, 8f, 7f, 6f, 5f);
        assertLoads(LONG, SHORT, 9f, 8f);
        assertLoads(SHORT, LONG, 9f, 8f);
        assertLoads(Saga.FIRST, LONG);
        assertLoads(LONG, Saga.FIRST);
    }

    @Test
    void pastValuesAreConvertedLikePresentOnes() throws IOException {
        assertLoads(LONG, Saga.with(history(3), "Place(float x) => Place(int floor, double x)"), 9.0, 8.0, 7.0);
    }

    private Path record(Saga version, String name) throws IOException {
        try (Simulation sim = started(version)) {
            sim.record(folder.resolve(name), 4, 64);
            sim.advance(10);
        }
        return folder.resolve(name);
    }

    @Test
    void aRecordingWithAnotherHistoryIsComparedByItsValues() throws IOException {
        Path none = record(Saga.FIRST, "none");
        Path longer = record(LONG, "longer");
        try (Replay forward = Replay.open(none, LONG.builder());
                Replay back = Replay.open(longer, SHORT.builder())) {
            assertThat(forward.verify()).isEmpty();
            assertThat(back.verify()).isEmpty();
        }
        assertThat(Desync.between(none, longer)).isEmpty();
    }

    @Test
    void aComponentThatIsLeftOnlyInTheHistoryIsNoDesync() throws IOException {
        List<Saga> versions =
                List.of(Saga.FIRST, SHORT, LONG, Saga.with(history(5), "Place(float x) => Place(double x)"));
        List<Path> files = new ArrayList<>();
        for (Saga version : versions) {
            files.add(folder.resolve("destroyed" + files.size()));
            try (Simulation sim = started(version)) {
                Mirror mirror = Mirror.of(sim);
                Entity placed = mirror.with(mirror.schema().type("Place")).get(0);
                mirror.spawn(List.of(version.value("Cursed", Map.of())));
                sim.record(files.get(files.size() - 1));
                sim.advance(5);
                sim.edit().destroy(placed);
                sim.advance(10);
            }
        }
        for (int from = 0; from < versions.size(); from++) {
            // A float cannot hold the doubles of the last version.
            for (int into = from < 3 ? 0 : 3; into < versions.size(); into++) {
                try (Replay replay =
                        Replay.open(files.get(from), versions.get(into).builder())) {
                    assertThat(replay.verify()).isEmpty();
                }
            }
            assertThat(Desync.between(files.get(from), files.get(2))).isEmpty();
        }
    }
}
