package dev.mecs.behaviour.migrations;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OldSnapshotsTest {
    private static final Entity HERO = Entity.fromBits(1L << 32);
    private static final Snapshot OLD = save();

    private static Value old(String type, Map<String, ?> fields) {
        return Saga.FIRST.value(type, fields);
    }

    private static Snapshot save() {
        try (Simulation sim = Saga.FIRST.builder().build()) {
            Mirror mirror = Mirror.of(sim);
            List<?> bag = List.of(Map.of("kind", -1, "count", 300), Map.of("kind", 2, "count", 5));
            mirror.spawn(List.of(
                    old("Place", Map.of("x", 5)),
                    old("Speed", Map.of("x", 1.5, "y", 16_777_217)),
                    old("Badge", Map.of("rank", 3)),
                    old("Hero", Map.of("name", "Zo\u00eb", "mood", "SAD", "bag", bag, "hp", 7)),
                    old("Shield", Map.of("charge", 1L << 40, "rate", -2.6, "up", true)),
                    old("Cursed", Map.of())));
            mirror.destroy(mirror.spawn(List.of(old("NeverUsed", Map.of()))));
            mirror.set(Entity.NONE, old("Score", Map.of("points", 12)));
            mirror.submit(0, old("Nudge", Map.of("entity", HERO, "by", 10)));
            SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
            editor.pending()
                    .add(new Pending(
                            Pending.Kind.LOOPBACK, 0, 3, Entity.NONE, List.of(old("Alarm", Map.of("code", 4)))));
            editor.pending()
                    .add(new Pending(
                            Pending.Kind.SPAWN,
                            0,
                            1,
                            Entity.NONE,
                            List.of(old("Speed", Map.of("x", 2)), old("Cursed", Map.of()))));
            return editor.toSnapshot();
        }
    }

    /** The hero's components, the singletons, and what is pending, as text. */
    private static List<String> restored(Saga version, Migration migration) {
        try (Simulation sim = version.builder().build()) {
            sim.restore(OLD, migration);
            SnapshotEditor state = SnapshotEditor.of(sim.snapshot());
            List<String> lines = new ArrayList<>();
            state.components(HERO).forEach(value -> lines.add(value.toString()));
            state.components(Entity.NONE).forEach(value -> lines.add(value.toString()));
            state.pending()
                    .forEach(pending -> lines.add(pending.kind() + " in " + pending.delay() + " " + pending.values()));
            sim.advance(4);
            return lines;
        }
    }

    private static List<String> causes(Saga version, Migration migration) {
        return assertThrows(MigrationException.class, () -> restored(version, migration))
                .causes();
    }

    @Test
    void newAndUnusedTypesChangeNoChecksum() {
        Saga later = Saga.with(
                "@Component record NeverUsed(int x) {} => @Component record Aardvark(int x) {}",
                "record NeverSet(int x) => record Weather(float rain)");
        try (Simulation before = Saga.FIRST.builder().build();
                Simulation after = later.builder().build()) {
            before.restore(OLD);
            after.restore(OLD);
            for (int tick = 0; tick < 5; tick++) {
                assertThat(after.checksum()).isEqualTo(before.checksum());
                before.tick();
                after.tick();
            }
            assertThat(before.snapshot().differences(after.snapshot(), 9)).isEmpty();
        }
    }

    @Test
    void renamingReorderingAddingAndWideningNeedNoMigration() {
        Saga later = Saga.with(
                "CALM, ANGRY, SAD, UNUSED => @Formerly(\"SAD\") GLOOMY, BOLD, CALM",
                "Item(byte kind, short count) => Thing(@Formerly(\"count\") long amount, int kind, boolean worn)",
                "record Speed(float x, int y) => @Formerly(\"saga.Game.Speed\") record Velocity(double y, double x)",
                "record Badge => record Medal",
                "@Capacity(8) String name => @Capacity(300) String name",
                "@Capacity(3) Item[] bag, int hp => @Formerly(\"bag\") @Capacity(4) Thing[] pack, int hp,"
                        + " @Formerly(\"hp\") int health",
                "long charge, double rate => @Formerly(\"charge\") long rate, @Formerly(\"rate\") double decay",
                "Score(int points) => Score(long points, Entity best)",
                "short by => float by",
                "record Alarm(int code) => @Formerly({\"saga.Gong\", \"saga.Game.Alarm\"}) record"
                        + " Siren(Mood mood, long code)");
        assertThat(restored(later, Migration.none()))
                .containsExactly(
                        "Place{x=5.0}",
                        "Velocity{y=1.6777217E7, x=1.5}",
                        "Medal{rank=3}",
                        "Hero{name=Zo\u00eb, mood=GLOOMY, pack=[{amount=300, kind=-1, worn=false},"
                                + " {amount=5, kind=2, worn=false}], hp=0, health=7}",
                        "Shield{rate=1099511627776, decay=-2.6, up=true}",
                        "Cursed{}",
                        "Score{points=12, best=Entity.NONE}",
                        "NeverSet{x=0}",
                        "LOOPBACK in 3 [Siren{mood=GLOOMY, code=4}]",
                        "SPAWN in 1 [Cursed{}, Velocity{y=0.0, x=2.0}]",
                        "INPUT in 1 [Nudge{entity=Entity[0v1], by=10.0}]");
    }

    @Test
    void everyLossIsListedUntilItIsAllowed() {
        Saga later = Saga.with(
                "SAD, UNUSED => BOLD",
                "short count => byte count",
                "Speed(float x, int y) => Speed(float y)",
                "@Capacity(8) => @Capacity(3)",
                "@Capacity(3) Item => @Capacity(1) Item",
                "long charge, double rate, boolean up => int charge, short rate, int up",
                "@Component record Cursed() {} => ",
                "@Component(singleton = true) record Score => @Component record Score",
                "@Message record Alarm(int code) {} => ");
        assertThat(causes(later, Migration.none()))
                .containsExactly(
                        "Speed.x is gone",
                        "Speed.y narrows from int to float",
                        "Hero.name shrinks from a capacity of 8 to 3",
                        "Hero.mood.SAD is a constant that is gone",
                        "Hero.bag shrinks from a capacity of 3 to 1",
                        "Hero.bag.count narrows from short to byte",
                        "Shield.charge narrows from long to int",
                        "Shield.rate narrows from double to short",
                        "Shield.up changes from boolean to int",
                        "Cursed is gone (its name for @Formerly is saga.Game.Cursed)",
                        "Score is no longer a singleton",
                        "Alarm is gone (its name for @Formerly is saga.Game.Alarm)");
        Migration most = Migration.none().allowLoss("Hero", "saga.Game.Shield", "Speed.x", "Cursed", "Score", "Alar");
        assertThat(causes(later, most))
                .containsExactly(
                        "Speed.y narrows from int to float",
                        "Alarm is gone (its name for @Formerly is saga.Game.Alarm)");
        assertThat(restored(later, most.allowLoss("Speed.y", "Alarm")))
                .containsExactly(
                        "Place{x=5.0}",
                        "Speed{y=1.6777216E7}",
                        "Badge{rank=3}",
                        "Hero{name=Zo, mood=CALM, bag=[{kind=-1, count=127}], hp=7}",
                        "Shield{charge=2147483647, rate=-3, up=0}",
                        "NeverSet{x=0}",
                        "SPAWN in 1 [Speed{y=0.0}]",
                        "INPUT in 1 [Nudge{entity=Entity[0v1], by=10}]");
        assertThat(restored(later, Migration.none().allowAnyLoss())).hasSize(8);
    }

    @Test
    void aNameWithTwoClaimantsIsNeverGuessed() {
        Saga later = Saga.with(
                "SAD, UNUSED => @Formerly(\"SAD\") BLUE, @Formerly(\"SAD\") GLUM",
                "int rank => @Formerly(\"rank\") int grade, @Formerly(\"rank\") int level",
                "record Cursed() {} => @Formerly(\"saga.Game.Cursed\") record Hexed() {} @Component"
                        + " @Formerly(\"saga.Game.Cursed\") record Jinxed() {}");
        assertThat(causes(later, Migration.none().allowAnyLoss()))
                .containsExactly(
                        "Hero.mood.SAD is claimed by more than one @Formerly: BLUE, GLUM",
                        "Badge.rank is claimed by more than one @Formerly: grade, level",
                        "Cursed is claimed by more than one @Formerly: Hexed, Jinxed");
    }

    @Test
    void aConverterServesOldSavesAndLeavesNewOnesAlone() throws ReflectiveOperationException {
        Saga later = Saga.with(
                "Speed(float x, int y) => Speed(float perSecond)",
                "Alarm(int code) => Siren(@Capacity(8) String text)",
                """
                Migration.none() => Migration.none()
                        .convert("Speed", Speed.class, old -> new Speed((float) old.get("x") * 60))
                        .convert("saga.Game.Alarm", Siren.class, old -> new Siren("code " + old.get("code")))""");
        assertThat(restored(later, later.migration()))
                .containsAtLeast(
                        "Speed{perSecond=90.0}",
                        "LOOPBACK in 3 [Siren{text=code 4}]",
                        "SPAWN in 1 [Cursed{}, Speed{perSecond=120.0}]");
        try (Simulation sim = later.builder().build()) {
            sim.restore(OLD, later.migration());
            long checksum = sim.checksum();
            sim.restore(sim.snapshot(), later.migration());
            assertThat(sim.checksum()).isEqualTo(checksum);
        }
    }

    @Test
    void aConverterMayRetireATypeThatIsStillDeclared() throws ReflectiveOperationException {
        Saga same = Saga.with("Migration.none() => Migration.none().convert(\"Badge\", NeverUsed.class, old -> new"
                + " NeverUsed((int) old.get(\"rank\")))");
        List<String> state = restored(same, same.migration());
        assertThat(state).contains("NeverUsed{x=3}");
        assertThat(state).doesNotContain("Badge{rank=3}");
    }

    @Test
    void aFaultyConverterIsNamedWithTheValueAndChangesNothing() {
        Map<Migration, String> faults = Map.of(
                Migration.none().convert("Badge", Owner.class, old -> new Owner((int) old.get("rnak"))),
                        "failed on Badge{rank=3}",
                Migration.none().convert("Cursed", Owner.class, old -> null), "gave null",
                Migration.none().convert("Score", Owner.class, old -> new Owner(1)), "must stay one",
                Migration.none().convert("Badge", Difference.class, old -> null), "Difference",
                Migration.none()
                                .convert("Badge", Owner.class, old -> new Owner(1))
                                .convert("Hero", Owner.class, old -> new Owner(2)),
                        "has already");
        try (Simulation sim = Saga.FIRST.builder().build()) {
            faults.forEach((migration, words) ->
                    assertRefused(sim, IllegalArgumentException.class, () -> sim.restore(OLD, migration), words));
        }
    }

    @Test
    void aConvertedHierarchyMustBeOne() {
        Map<Entity, String> faults = Map.of(HERO, "its own ancestor", Entity.fromBits(1L << 32 | 999), "not alive");
        try (Simulation sim = Saga.FIRST.builder().build()) {
            faults.forEach((parent, words) -> {
                Migration migration = Migration.none().convert("Badge", ChildOf.class, old -> new ChildOf(parent));
                assertRefused(sim, MigrationException.class, () -> sim.restore(OLD, migration), words);
            });
        }
    }
}
