package dev.mecs.laws.history;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Log;
import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.laws.history.Tracks.Answer;
import dev.mecs.laws.history.Tracks.Place;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Examples of what the random play leaves out: the host's reads, misuse, and edited saves. */
class HistoryTest {
    private final Log log = new Log();
    private final Simulation sim = Tracks.builder(log).build();
    private final Entity runner = sim.edit().spawn(new Place(0, 0), new Tracks.Speed(1));

    @AfterEach
    void close() {
        sim.close();
    }

    @Test
    void theHostSeesTheLastTickWithItsOwnEdits() {
        sim.advance(2);
        sim.edit().set(runner, new Place(7, 7));
        assertThat(sim.entities().query(Tracks.Placed.class).findOrNull(runner).place())
                .isEqualTo(new Place(7, 7));

        sim.submit(new Tracks.Look(7, 7, 0, (byte) 0, runner));
        sim.tick();

        assertThat(((Answer) log.take().get(0)).nearest()).isEqualTo(runner);
    }

    @Test
    void aQueryThatIsAskedForOutsideAnInputSaysSo() {
        sim.submit(new Tracks.Look(0, 0, 0, (byte) 0, runner));
        sim.submit(new Tracks.Peek());
        assertNames(
                assertThrows(TickException.class, sim::tick),
                "Tracks.peek",
                "Placed",
                "@AsSeen",
                "interprets no input");
    }

    @Test
    void aStateThatDiffersOnlyInItsPastHasAnotherChecksum() {
        sim.advance(3);
        Snapshot before = sim.snapshot();
        long checksum = sim.checksum();
        SnapshotEditor editor = SnapshotEditor.of(before);
        PastValue old = editor.history().get(1);
        editor.history().set(1, new PastValue(runner, 2, old.type(), old.value().map(value -> value.with("y", 5))));

        sim.restore(editor.toSnapshot());

        assertThat(sim.checksum()).isNotEqualTo(checksum);
        assertThat(before.differences(sim.snapshot(), 9).toString())
                .isEqualTo("[" + runner + " Place.@history[2]: {x=1.0, y=0.0} vs {x=1.0, y=5.0}]");
    }

    @Test
    void whatStandsStillLeavesTheHistory() {
        sim.advance(3);
        sim.edit().set(runner, new Tracks.Speed(0));
        sim.advance(Tracks.PLACE_TICKS - 1);
        assertThat(SnapshotEditor.of(sim.snapshot()).history()).hasSize(1);
        sim.tick();
        assertThat(SnapshotEditor.of(sim.snapshot()).history()).isEmpty();
    }

    private void assertRefused(Entity entity, int ticksAgo, String type, String words) {
        SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
        editor.history().add(new PastValue(entity, ticksAgo, editor.schema().type(type), Optional.empty()));
        assertNames(assertThrows(IllegalArgumentException.class, editor::toSnapshot), words);
    }

    @Test
    void anImpossiblePastIsRefused() {
        assertRefused(runner, 7, "Place", "its history has 6 ticks");
        assertRefused(runner, 0, "Place", "0 ticks ago");
        assertRefused(runner, 1, "Speed", "its history has 0 ticks");
        assertRefused(runner, 1, "Place", "two past values of Place");
        assertRefused(Entity.NONE, 1, "Place", "which no entity can be");
        assertNames(assertThrows(IllegalArgumentException.class, () -> new Moment(1, 1, Float.NaN, 0, 1)), "blend");
        assertNames(assertThrows(IllegalArgumentException.class, () -> new Moment(-1)), "the tick -1");
    }

    @Test
    void waitingInputKeepsItsMomentThroughJson(@TempDir Path folder) throws IOException {
        sim.advance(3);
        SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
        List<Value> look = List.of(new Value(editor.schema().type("Look"), Map.of()));
        Moment seen = new Moment(2, 2, 0.25f, 0, 1);
        editor.pending().add(new Pending(Pending.Kind.INPUT, 1, 1, Entity.NONE, look, List.of(), 0, seen));
        StringWriter json = new StringWriter();
        SnapshotJson.write(editor.toSnapshot(), json, false);

        sim.restore(SnapshotJson.read(Files.writeString(folder.resolve("save.json"), json.toString())));
        sim.tick();

        assertThat(((Answer) log.take().get(0)).all().get(0).place()).isEqualTo(new Place(0.5f, 0));
    }
}
