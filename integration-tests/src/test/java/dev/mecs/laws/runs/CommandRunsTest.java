package dev.mecs.laws.runs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.laws.runs.RunsGame.Crate;
import dev.mecs.laws.runs.RunsGame.Edit;
import dev.mecs.laws.runs.RunsGame.Lit;
import dev.mecs.laws.runs.RunsGame.Marked;
import dev.mecs.laws.runs.RunsGame.Reading;
import dev.mecs.laws.runs.RunsGame.Script;
import dev.mecs.laws.runs.RunsGame.Shine;
import dev.mecs.laws.runs.RunsGame.Tether;
import dev.mecs.laws.runs.RunsGame.Wet;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many like commands are applied together. The model is a host that makes the same edits one at a time. */
class CommandRunsTest {
    private static final int TICKS = 40;
    private static final List<Class<?>> TYPES =
            List.of(Crate.class, Wet.class, Marked.class, Lit.class, Tether.class, Reading.class, Shine.class);

    private final List<List<Edit>> script = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aRunOfCommandsLeavesTheRowsValuesAndMarksThatSingleEditsDo(int seed) {
        Random random = new Random(seed);
        boolean toggles = seed % 2 == 0;
        try (Simulation queued = builder(script).build();
                Simulation model = builder(Collections.nCopies(TICKS + 1, List.of()))
                        .executeAllSystems(true)
                        .build()) {
            List<Edit> due = List.of();
            script.add(due);
            for (int tick = 0; tick < TICKS; tick++) {
                int spawns = tick == 0 ? 1 << 2 * seed - 1 : random.nextInt(40 * seed);
                populate(queued.edit(), spawns);
                populate(model.edit(), spawns);
                due.forEach(edit -> apply(edit, model.edit()));
                due = plan(inRowOrder(model), random, toggles);
                script.add(due);
                queued.tick();
                model.tick();

                assertWithMessage("tick %s", tick).that(rows(queued)).isEqualTo(rows(model));
                assertWithMessage("tick %s", tick).that(queued.checksum()).isEqualTo(checksumFromScratch(queued));
            }
            assertThat(model.entities().size()).isGreaterThan(0);
        }
    }

    private static Simulation.Builder builder(List<List<Edit>> edits) {
        return Simulation.builder(RunsGameRegistry.get()).resource(Script.class, new Script(edits));
    }

    /** A simulation sums up again only the rows that are marked, so a missed mark shows against this. */
    private long checksumFromScratch(Simulation sim) {
        try (Simulation copy = builder(script).build()) {
            copy.restore(sim.snapshot());
            return copy.checksum();
        }
    }

    private static void populate(EntityLibrary library, int count) {
        for (int i = 0; i < count; i++) {
            library.spawn(new Crate(i, 31L * i << 30, (byte) i), new Reading(0), new Shine(0));
        }
    }

    private static void apply(Edit edit, EntityLibrary library) {
        if (edit.what() == null) {
            library.destroy(edit.entity());
        } else if (edit.what() instanceof Class<?> type) {
            library.remove(edit.entity(), type);
        } else {
            library.set(edit.entity(), edit.what());
        }
    }

    /** Each run goes along the rows, backwards or at random, and sometimes names an entity twice. */
    private static List<Edit> plan(List<Entity> alive, Random random, boolean toggles) {
        List<Edit> edits = new ArrayList<>();
        for (int run = 0; run < 5 && !alive.isEmpty(); run++) {
            int kind = random.nextInt(toggles ? 8 : 6);
            int step = List.of(1, 2, -1, 0).get(random.nextInt(4));
            int at = random.nextInt(alive.size());
            int length = kind == 5 ? 2 : random.nextInt(kind == 0 ? 1 + alive.size() / 3 : alive.size() + 1);
            for (int i = 0; i < length; i++) {
                if (random.nextInt(50) > 0) at += step == 0 ? random.nextInt(alive.size()) : step;
                Entity anchor = alive.get(random.nextInt(alive.size()));
                edits.add(new Edit(alive.get(Math.floorMod(at, alive.size())), change(kind, random, anchor)));
            }
        }
        return edits;
    }

    private static Object change(int kind, Random random, Entity anchor) {
        return switch (kind) {
            case 0 -> null;
            case 1 -> new Wet(random.nextInt(100), random.nextDouble());
            case 2 -> Wet.class;
            case 3 -> new Marked();
            case 4 -> Marked.class;
            case 5 -> new Tether(anchor);
            case 6 -> new Lit(random.nextInt(100));
            default -> Lit.class;
        };
    }

    private static List<Entity> inRowOrder(Simulation sim) {
        List<Entity> entities = new ArrayList<>();
        sim.entities().query(RunsGame.Row.class).forEach(row -> entities.add(row.entity()));
        return entities;
    }

    private static List<Object> rows(Simulation sim) {
        List<Object> rows = new ArrayList<>();
        for (Entity entity : inRowOrder(sim)) {
            rows.add(entity);
            TYPES.forEach(type -> sim.entities().find(entity, type).ifPresent(rows::add));
        }
        return rows;
    }
}
