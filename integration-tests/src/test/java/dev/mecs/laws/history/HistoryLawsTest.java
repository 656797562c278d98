package dev.mecs.laws.history;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Log;
import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.laws.history.Tracks.Answer;
import dev.mecs.laws.history.Tracks.Look;
import dev.mecs.laws.history.Tracks.Place;
import dev.mecs.laws.history.Tracks.Pose;
import dev.mecs.laws.history.Tracks.Row;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random edits, claims, saves and checkpoints against a whole copy of every tick. A twin gets the same edits and input,
 * but skips nothing, is asked for nothing between ticks, and goes back only by snapshots.
 */
class HistoryLawsTest {
    private static final Schema SCHEMA = Schema.of(TracksRegistry.get());

    private final Log log = new Log();
    private final HostedSimulation sim = HostedSimulation.build(Tracks.builder(log), true);
    private final HostedSimulation twin =
            HostedSimulation.build(Tracks.builder(new Log()).executeAllSystems(true), true);
    private PlainHistory model = new PlainHistory(List.of());
    private Random random;
    private Saved saved;
    private Saved kept;
    private int blendedRows;

    @TempDir
    Path folder;

    private record Saved(Snapshot snapshot, PlainHistory model) {}

    @AfterEach
    void close() {
        sim.close();
        twin.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void whatWasSeenIsWhatTheModelHad(long seed) throws IOException {
        random = new Random(seed);
        // Some seeds fill several pages.
        for (int i = seed % 4 == 0 ? 1100 : 30; i > 0; i--) spawn();
        for (int step = seed % 4 == 0 ? 150 : 1000; step > 0; step--) {
            int roll = random.nextInt(100);
            if (roll < 50) edit();
            else if (roll < 78) {
                tick();
            } else if (roll < 86) {
                sim.checksum();
            } else if (roll < 89) {
                save();
            } else if (roll < 91) {
                restore();
            } else if (roll < 95) {
                keep();
            } else goBack();
        }
        assertThat(blendedRows).isGreaterThan(50);
    }

    private void both(Consumer<EntityLibrary> edit) {
        edit.accept(sim.edit());
        edit.accept(twin.edit());
    }

    private Entity anyEntity() {
        List<Entity> all = sim.entities().with().stream().sorted().toList();
        return all.isEmpty() ? Entity.NONE : all.get(random.nextInt(all.size()));
    }

    /** Few values, so that edits often put back what was there. */
    private Place anyPlace() {
        return new Place(random.nextInt(30) == 0 ? Float.NaN : 2 * random.nextInt(4), random.nextInt(3));
    }

    private Pose anyPose() {
        return new Pose(
                (byte) (random.nextInt(3) - 1), 3 * (random.nextInt(3) - 1), random.nextBoolean() ? "up" : "down");
    }

    private void spawn() {
        List<Object> parts = new ArrayList<>();
        if (random.nextInt(6) > 0) parts.add(anyPlace());
        if (random.nextBoolean()) parts.add(anyPose());
        if (random.nextInt(3) > 0) parts.add(new Tracks.Speed(random.nextInt(4) / 2f));
        Entity parent = random.nextInt(8) == 0 ? anyEntity() : Entity.NONE;
        if (!parent.isNone()) parts.add(new ChildOf(parent));
        both(library -> library.spawn(parts.toArray()));
    }

    private void edit() {
        Entity entity = anyEntity();
        Class<?> type = List.of(Place.class, Pose.class, Tracks.Hidden.class).get(random.nextInt(3));
        Object value = type == Place.class ? anyPlace() : type == Pose.class ? anyPose() : new Tracks.Hidden();
        Optional<?> before = entity.isNone() ? Optional.empty() : sim.entities().find(entity, type);
        switch (entity.isNone() ? 0 : random.nextInt(8)) {
            case 0, 1 -> spawn();
            case 2 -> both(library -> library.destroy(entity));
            case 3 -> both(library -> library.remove(entity, type));
            case 4 -> {
                // An edit that is undone, or whose entity then dies, leaves no trace though the history has seen it.
                both(library -> library.set(entity, value));
                sim.checksum();
                if (random.nextInt(4) == 0) both(library -> library.destroy(entity));
                else if (before.isPresent()) {
                    both(library -> library.set(entity, before.get()));
                } else both(library -> library.remove(entity, type));
            }
            default -> both(library -> library.set(entity, value));
        }
    }

    private static Pending input(String type, Map<String, ?> fields, Moment seen) {
        return new Pending(
                Pending.Kind.INPUT,
                0,
                1,
                Entity.NONE,
                List.of(new Value(SCHEMA.type(type), fields)),
                List.of(),
                0,
                seen);
    }

    private FrameBuffer frames(List<Pending> input) {
        return PendingFrames.encode(sim.typeRegistry().schemaCodec(), input, PendingFrames.Queue.INPUT);
    }

    private Moment anyMoment() {
        long tick = Math.max(0, sim.tickNumber() + 1 - random.nextInt(Tracks.PLACE_TICKS + 4));
        return new Moment(tick, 1 + random.nextInt(4), random.nextInt(5) / 4f, 0, 1);
    }

    private void tick() {
        model = model.with(sim);
        long last = sim.tickNumber();
        List<Look> looks = new ArrayList<>();
        List<Moment> moments = new ArrayList<>();
        List<Pending> input = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            Look look = new Look(random.nextInt(8), 1, random.nextInt(4), (byte) (random.nextInt(3) - 1), anyEntity());
            Moment seen = random.nextInt(5) == 0 ? null : anyMoment();
            looks.add(look);
            moments.add(seen == null ? new Moment(last) : seen);
            input.add(input(
                    "Look",
                    Map.of(
                            "x",
                            look.x(),
                            "y",
                            look.y(),
                            "radius",
                            look.radius(),
                            "kind",
                            look.kind(),
                            "entity",
                            look.entity()),
                    seen));
        }
        sim.tick(frames(input));
        twin.tick(frames(input));
        List<Object> answers = log.take();
        assertThat(answers).hasSize(looks.size());
        // No system adds or removes anything before the next tick, so the same entities still match.
        for (int i = 0; i < looks.size(); i++) check((Answer) answers.get(i), looks.get(i), moments.get(i));
        assertThat(sim.checksum()).isEqualTo(twin.checksum());
        if (random.nextInt(10) == 0) cull();
    }

    private void cull() {
        model = model.with(sim);
        FrameBuffer input = frames(List.of(input("Cull", Map.of("x", 2f, "y", 1f, "radius", 0.5f), anyMoment())));
        sim.tick(input);
        twin.tick(input);
    }

    private void check(Answer answer, Look look, Moment seen) {
        Entities now = sim.entities();
        List<Row> rows = new ArrayList<>();
        for (Entity entity : now.with(Place.class).stream().sorted().toList()) {
            Place place = model.place(seen, entity, Tracks.SNAP);
            if (place == null || now.has(entity, Tracks.Hidden.class)) continue;
            Entity parent = now.find(entity, ChildOf.class).map(ChildOf::parent).orElse(Entity.NONE);
            rows.add(new Row(entity, place, model.pose(seen, entity), model.place(seen, parent, 0)));
            if (!place.equals(model.place(seen, entity, 0))) blendedRows++;
        }
        assertThat(answer.all().stream()
                        .sorted(Comparator.comparing(Row::entity))
                        .toList())
                .isEqualTo(rows);
        assertThat(answer.count()).isEqualTo(rows.size());
        assertThat(answer.found())
                .isEqualTo(rows.stream().anyMatch(row -> row.entity().equals(look.entity())));

        List<Entity> near = rows.stream()
                .filter(row -> square(row.place(), look) <= look.radius() * look.radius())
                .sorted(Comparator.comparingDouble(row -> square(row.place(), look)))
                .map(Row::entity)
                .toList();
        assertThat(answer.near()).containsExactlyElementsIn(near);
        assertThat(answer.nearest()).isEqualTo(near.isEmpty() ? Entity.NONE : near.get(0));

        List<Entity> byTurn = now.with(Pose.class).stream()
                .filter(entity -> model.pose(seen, entity) != null)
                .sorted()
                .sorted(Comparator.comparing(
                                (Entity entity) -> model.pose(seen, entity).turn())
                        .reversed())
                .toList();
        assertThat(answer.byTurn()).isEqualTo(byTurn);
        assertThat(answer.ofKind())
                .isEqualTo(byTurn.stream()
                        .filter(entity -> model.pose(seen, entity).kind() == look.kind())
                        .toList());
    }

    private static double square(Place place, Look look) {
        double x = (double) place.x() - look.x();
        double y = (double) place.y() - look.y();
        return x * x + y * y;
    }

    private void save() throws IOException {
        model = model.with(sim);
        Snapshot snapshot = sim.snapshot();
        assertThat(SnapshotEditor.of(snapshot).history().stream()
                        .map(PlainHistory::describe)
                        .sorted()
                        .toList())
                .isEqualTo(model.pastValues().stream().sorted().toList());
        byte[] bytes = SnapshotData.of(snapshot).toBytes();
        StringWriter json = new StringWriter();
        SnapshotJson.write(SnapshotData.read("the save", bytes), json, false);
        Snapshot loaded = SnapshotJson.read(Files.writeString(folder.resolve("save.json"), json.toString()));
        assertThat(SnapshotData.of(loaded).toBytes()).isEqualTo(bytes);
        saved = new Saved(loaded, model);
    }

    private void restore() {
        if (saved == null) return;
        sim.restore(saved.snapshot);
        if (random.nextBoolean()) sim.reload(Tracks.builder(log));
        twin.restore(saved.snapshot);
        model = saved.model;
        kept = null;
    }

    private void keep() {
        sim.keepCheckpoint();
        kept = new Saved(twin.snapshot(), model);
    }

    private void goBack() {
        if (kept == null) return;
        if (random.nextInt(3) == 0) {
            assertThrows(TickException.class, () -> sim.tick(frames(List.of(input("Fail", Map.of(), null)))));
        }
        sim.goBack();
        twin.restore(kept.snapshot);
        model = kept.model;
        assertThat(sim.checksum()).isEqualTo(twin.checksum());
    }
}
