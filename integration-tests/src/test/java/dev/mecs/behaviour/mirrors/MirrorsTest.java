package dev.mecs.behaviour.mirrors;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame;
import dev.mecs.behaviour.market.MarketGame.Closed;
import dev.mecs.behaviour.market.MarketGame.Ledger;
import dev.mecs.behaviour.market.MarketGame.Lot;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.behaviour.market.MarketGame.Scales;
import dev.mecs.behaviour.market.MarketGame.Stall;
import dev.mecs.behaviour.market.MarketGame.Ware;
import dev.mecs.behaviour.market.MarketGameRegistry;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.ComponentHandle;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Most tests run on a simulation's own mirror, and on an editor of its snapshot. */
class MirrorsTest {
    private static final Schema SCHEMA = Schema.of(MarketGameRegistry.get());
    private static final Entity STALL = entity(0, 1);
    private static final Entity SCALES = entity(1, 1);

    @RegisterExtension
    final Simulations markets = new Simulations(MarketGameRegistry.get());

    private final Simulation sim = markets.start();

    private static Entity entity(int index, int generation) {
        return Entity.fromBits((long) generation << 32 | index);
    }

    private static Value value(String type, Map<String, ?> fields) {
        return new Value(SCHEMA.type(type), fields);
    }

    private Mirror mirror(boolean live) {
        return live ? Mirror.of(sim) : SnapshotEditor.of(sim.snapshot());
    }

    private Entities resultOf(Mirror mirror) {
        if (mirror instanceof SnapshotEditor editor) sim.restore(editor.toSnapshot());
        return sim.entities();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyTypeOfFieldIsReadAsPlainJava(boolean live) {
        Mirror mirror = mirror(live);
        Map<String, ?> salt = Map.of("ware", "SALT", "count", (short) 300);
        assertThat(mirror.with(SCHEMA.type("Scales"), SCHEMA.type("ChildOf"))).containsExactly(SCALES);
        assertThat(mirror.with()).hasSize(6);
        assertThat(mirror.find(SCALES, SCHEMA.type("Scales"))
                        .orElseThrow()
                        .fields()
                        .values())
                .containsExactly(true, (byte) -3, (short) -300, '\u20ac', -70_000, Long.MIN_VALUE, 0.1f, Math.PI)
                .inOrder();
        assertThat(mirror.components(STALL).get(0).fields().values())
                .containsExactly(
                        "Zo\u00eb's \ud83e\udd56",
                        "WOOL",
                        salt,
                        List.of(salt, Map.of("ware", "BREAD", "count", (short) -2)),
                        List.of(Float.NaN, -0f))
                .inOrder();
        assertThat(mirror.handle(SCALES, "ChildOf").get("parent")).isEqualTo(STALL);
        assertThat(mirror.components(Entity.NONE)).containsExactly(value("Ledger", Map.of()));
        assertThat(mirror.find(STALL, SCHEMA.type("Purse"))).isEmpty();
        assertThat(mirror.components(entity(0, 2))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAToolWritesTheGameReads(boolean live) {
        Mirror mirror = mirror(live);
        mirror.handle(STALL, "Stall").set("lots", List.of(Map.of("ware", Ware.WOOL)));
        mirror.handle(STALL, "Stall").set("name", "\u00e5");
        mirror.handle(SCALES, "Scales").set("whole", 4.0);
        mirror.handle(Entity.NONE, "Ledger").set("newest", STALL);
        Entity gone = mirror.spawn(List.of());
        assertThat(mirror.destroy(gone)).isTrue();
        Entity buyer = mirror.spawn(List.of(value("Purse", Map.of("coins", 1)), value("Closed", Map.of())));
        assertThat(mirror.remove(buyer, SCHEMA.type("Closed"))).isTrue();
        mirror.submit(0, value("Pay", Map.of("entity", buyer, "coins", 1000)));
        for (Entity dead : List.of(gone, Entity.NONE)) {
            assertThat(mirror.destroy(dead)).isFalse();
            assertThat(mirror.set(dead, value("Closed", Map.of()))).isFalse();
            assertThat(mirror.remove(dead, SCHEMA.type("Closed"))).isFalse();
        }

        Entities entities = resultOf(mirror);
        assertThat(buyer).isEqualTo(entity(6, 2));
        assertThat(entities.get(STALL, Stall.class).lots()).asList().containsExactly(new Lot(Ware.WOOL, (short) 0));
        assertThat(entities.get(STALL, Stall.class).name()).isEqualTo("\u00e5");
        assertThat(entities.get(SCALES, Scales.class).whole()).isEqualTo(4);
        assertThat(entities.singleton(Ledger.class)).isEqualTo(new Ledger(0, STALL));
        assertThat(entities.has(buyer, Closed.class)).isFalse();
        sim.tick();
        assertThat(entities.get(buyer, Purse.class).coins()).isAtLeast(1001);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatDoesNotFitIsNamedAndChangesNothing(boolean live) {
        Mirror mirror = mirror(live);
        long checksum = sim.checksum();
        ComponentHandle stall = mirror.handle(STALL, "Stall");
        ComponentHandle scales = mirror.handle(SCALES, "Scales");
        TypeSchema purse = SCHEMA.type("Purse");
        TypeSchema stale = new TypeSchema(purse.id(), purse.name(), purse.kind(), new FieldType.Group(List.of()));
        Map<String, Executable> refused = Map.ofEntries(
                Map.entry("Scales.tiny must be a whole number from -128 to 127", () -> scales.set("tiny", 128)),
                Map.entry("but is 1.5", () -> scales.set("whole", 1.5)),
                Map.entry("that a float holds", () -> scales.set("single", 1e300)),
                Map.entry("at most 16 bytes", () -> stall.set("name", "\u00e5".repeat(9))),
                Map.entry("Stall.lots[0].ware must be one of", () -> stall.set("lots", List.of(Map.of("ware", "TEA")))),
                Map.entry("at most 2 elements", () -> stall.set("prices", List.of(1, 2, 3))),
                Map.entry("but is null", () -> stall.set("name", null)),
                Map.entry("The fields are [name, best", () -> stall.get("nmae")),
                Map.entry("has no type \"Stal\"", () -> mirror.handle(STALL, "Stal")),
                Map.entry("Ledger is a singleton", () -> mirror.set(STALL, value("Ledger", Map.of()))),
                Map.entry("Bell", () -> mirror.spawn(List.of(value("Bell", Map.of())))),
                Map.entry("Purse", () -> mirror.submit(0, value("Purse", Map.of()))),
                Map.entry("player 65", () -> mirror.submit(65, value("Bell", Map.of()))),
                Map.entry("twice", () -> mirror.spawn(List.of(value("Purse", Map.of()), value("Purse", Map.of())))),
                Map.entry("this version", () -> mirror.set(STALL, new Value(stale, Map.of()))));
        refused.forEach((words, call) -> assertNames(assertThrows(IllegalArgumentException.class, call), words));
        assertThrows(
                NoSuchElementException.class,
                () -> mirror.handle(STALL, "Purse").get("coins"));
        assertThat(resultOf(mirror).size()).isEqualTo(6);
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void aWorldCanBeMadeFromNothing() {
        SnapshotEditor editor = SnapshotEditor.of(SCHEMA);
        editor.tickNumber(1L << 40);
        editor.add(entity(5, 3), List.of(value("Purse", Map.of("coins", 8))));
        editor.freeHandles().add(entity(2, 9));
        assertThat(resultOf(editor).with()).containsExactly(entity(5, 3));
        assertThat(sim.edit().spawnMany(2))
                .containsExactly(entity(2, 9), entity(6, 1))
                .inOrder();
        sim.tick();
        assertThat(sim.tickNumber()).isEqualTo((1L << 40) + 1);
    }

    @Test
    void anEditorMayLeaveLinksAndEventsThatPointAtNothing() {
        SnapshotEditor editor;
        try (Simulation busy = Market.busy()) {
            editor = SnapshotEditor.of(busy.snapshot());
        }
        Entity visitor = editor.spawn(List.of(value("Visits", Map.of("stall", STALL))));
        editor.destroy(SCALES);
        editor.destroy(STALL);
        List<Entity> customers = editor.with(SCHEMA.type("Purse"));
        customers.subList(0, 3).forEach(editor::destroy);
        customers.forEach(customer -> editor.remove(customer, SCHEMA.type("Purse")));
        sim.restore(editor.toSnapshot());
        sim.advance(5);
        assertThat(sim.entities().get(visitor, MarketGame.Visits.class).stall()).isEqualTo(STALL);
        assertThat(sim.edit().destroy(visitor)).isTrue();
    }

    @Test
    void aTypeThatNoGameCouldHaveIsRefusedByName() {
        FieldType.Group fields = new FieldType.Group(List.of(new FieldSchema("label", new FieldType.Text(600))));
        TypeSchema bag = new TypeSchema(new UniqueID(1, 2), "demo.Bag", TypeSchema.Kind.COMPONENT, fields);
        Schema schema = new Schema("demo.Game", List.of(bag), Map.of());
        assertNames(
                assertThrows(IllegalArgumentException.class, () -> SnapshotEditor.of(schema)),
                "demo.Bag",
                "label",
                "512");
    }

    @Test
    void anEditedSnapshotThatContradictsItselfIsRefused() {
        Map<String, Consumer<SnapshotEditor>> edits = Map.of(
                "which is not alive", editor -> editor.destroy(STALL),
                "its own ancestor", editor -> editor.set(STALL, value("ChildOf", Map.of("parent", SCALES))),
                "listed as free", editor -> editor.freeHandles().add(entity(0, 2)),
                "used twice", editor -> editor.freeHandles().addAll(List.of(entity(9, 1), entity(9, 2))),
                "belongs to another", editor -> editor.add(entity(0, 2), List.of()),
                "lower ones unused", editor -> editor.add(entity(1_000_000_000, 1), List.of()),
                "tick is out of range", editor -> editor.tickNumber(-1),
                "Visits.stall of Entity[0v1] links to Entity[6v1]",
                        editor -> editor.set(STALL, value("Visits", Map.of("stall", entity(6, 1)))),
                "links to Entity[2v2]",
                        editor -> {
                            editor.destroy(entity(2, 1));
                            editor.set(STALL, value("Visits", Map.of("stall", entity(2, 2))));
                        });
        edits.forEach((words, edit) -> assertRefused(
                sim,
                IllegalArgumentException.class,
                () -> {
                    SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
                    edit.accept(editor);
                    sim.restore(editor.toSnapshot());
                },
                words));
    }

    @Test
    void aDifferenceShowsPathsTagsAndHarmlessText() {
        Snapshot before = sim.snapshot();
        Mirror mirror = Mirror.of(sim);
        mirror.set(STALL, value("Closed", Map.of()));
        mirror.handle(STALL, "Stall").set("name", "\u001b[2J$1");
        mirror.handle(STALL, "Stall").set("lots", List.of(Map.of("ware", "SALT", "count", 1)));
        assertThat(before.differences(sim.snapshot(), 9).stream()
                        .map(found -> found.field() + " " + found.second())
                        .toList())
                .containsExactly(" present", "name \"\\u001b[2J$1\"", "lots[0].count 1", "lots[1] absent");
    }
}
