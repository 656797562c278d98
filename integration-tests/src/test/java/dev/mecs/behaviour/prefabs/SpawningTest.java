package dev.mecs.behaviour.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static dev.mecs.behaviour.prefabs.Barracks.GUN;
import static dev.mecs.behaviour.prefabs.Barracks.HERO;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Log;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.prefabs.Barracks.Aims;
import dev.mecs.behaviour.prefabs.Barracks.Bag;
import dev.mecs.behaviour.prefabs.Barracks.Banner;
import dev.mecs.behaviour.prefabs.Barracks.Burning;
import dev.mecs.behaviour.prefabs.Barracks.Cargo;
import dev.mecs.behaviour.prefabs.Barracks.Health;
import dev.mecs.behaviour.prefabs.Barracks.Nest;
import dev.mecs.behaviour.prefabs.Barracks.Position;
import dev.mecs.behaviour.prefabs.Barracks.Recruit;
import dev.mecs.behaviour.prefabs.Barracks.Score;
import dev.mecs.behaviour.prefabs.Barracks.Slot;
import dev.mecs.behaviour.prefabs.Barracks.Snipe;
import dev.mecs.behaviour.prefabs.Barracks.Spark;
import dev.mecs.behaviour.prefabs.Barracks.Troop;
import dev.mecs.behaviour.prefabs.Barracks.Weapon;
import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.View;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SpawningTest {
    @RegisterExtension
    final Simulations sims = new Simulations(BarracksRegistry.get());

    @TempDir
    Path folder;

    private final Simulation sim = sims.start();
    private final EntityLibrary world = sim.edit();

    private static Entity heroByHand(EntityLibrary library, Object... root) {
        Entity hero = library.spawn(root);
        Entity gun = library.spawn(new Weapon(6), new ChildOf(hero));
        library.spawn(new Position(0, 1), new Burning(2), new ChildOf(gun));
        library.spawn(new Weapon(1), new ChildOf(hero));
        return hero;
    }

    private byte[] bytes(Simulation of) throws IOException {
        of.snapshot().writeTo(folder.resolve("save"));
        return Files.readAllBytes(folder.resolve("save"));
    }

    @Test
    void aPrefabGivesWhatItsRecordsWouldAndItsChildrenDieWithIt() throws IOException {
        Simulation plain = sims.start();
        Entity hero = world.spawn(HERO, new Position(4, 2), new Burning(1));
        List<Entity> more = world.spawnMany(2, Troop.CAPTAIN, new Health(8));

        assertThat(heroByHand(plain.edit(), new Health(3), new Position(4, 2), new Burning(1)))
                .isEqualTo(hero);
        for (Entity each : more) {
            assertThat(heroByHand(plain.edit(), new Health(8), new Position(0, 0)))
                    .isEqualTo(each);
        }
        assertThat(bytes(sim)).isEqualTo(bytes(plain));
        world.destroy(hero);
        assertThat(world.size()).isEqualTo(8);
    }

    @Test
    void queuedOnesKeepTheirPlaceAmongOtherSpawns() {
        Simulation plain = sims.start();
        plain.edit().spawn(new Health(1));
        heroByHand(plain.edit(), new Health(5), new Position(0, 0), new Burning(7), new Weapon(2));
        plain.edit().spawn(new Health(9));
        sim.submit(new Recruit(5));
        sim.advance(2);

        assertThat(sim.checksum()).isEqualTo(plain.checksum());
        assertThat(sims.logged()).containsExactly("armed 6", "armed 1");
    }

    @Test
    void threadsSpawnAsOneWould() {
        Simulation split = sims.start(builder -> Simulations.splitting(builder, 4, sims.pool(3)));
        for (Simulation each : List.of(sim, split)) {
            each.edit().spawnMany(1100, new Nest(Troop.CAPTAIN));
            each.edit().spawnMany(700, new Nest(Troop.GRUNT));
            each.advance(3);
        }

        assertThat(world.size()).isEqualTo(1800 + 2 * (1100 * 4 + 700));
        assertThat(split.checksum()).isEqualTo(sim.checksum());
    }

    @Test
    void anObserverAndAViewSpawnThemToo() {
        Log log = new Log();
        try (View view =
                View.builder(ScreenRegistry.get()).resource(Log.class, log).watch(sim)) {
            Entity banner = world.spawn(new Banner());
            sim.tick();
            view.update(1);
            view.update(1);
            assertThat(world.size()).isEqualTo(3);
            assertThat(view.entities().with(Spark.class, ChildOf.class)).hasSize(1);

            world.destroy(banner);
            sim.tick();
            view.update(1);
            view.update(1);
            assertThat(view.entities().size()).isEqualTo(0);
            assertThat(log.take()).containsExactly("faded 5", "faded 1");
        }
    }

    @Test
    void aBadComponentAnywhereSpawnsNothing() {
        Entity dead = world.spawn();
        world.destroy(dead);
        Class<IllegalArgumentException> refusal = IllegalArgumentException.class;
        Prefab overlong = Prefab.of(new Bag(new Slot[0], "far too long a label"));

        assertRefused(sim, refusal, () -> world.spawn(HERO.child(GUN.with(new Aims(dead)))), "Aims", "not alive");
        assertRefused(sim, refusal, () -> world.spawn(HERO, new ChildOf(dead)), "ChildOf", "not alive");
        assertRefused(sim, refusal, () -> world.spawn(HERO.child(overlong)), "Bag.label");
        assertRefused(sim, refusal, () -> world.spawn(HERO.child(Prefab.of(new Score(1)))), "singleton");
        assertRefused(sim, refusal, () -> world.spawn(HERO.child(Barracks.FLASH)), "Spark", "not in the game");
        assertRefused(sim, refusal, () -> world.spawn(HERO, new Health(1), new Health(2)), "twice");
        assertRefused(sim, refusal, () -> world.spawn(new Health(1), HERO), "first argument");
        assertRefused(sim, refusal, () -> world.spawn((Prefab) null), "prefab", "null");
        assertThat(world.get(world.spawn(new Health(4)), Health.class)).isEqualTo(new Health(4));
    }

    @Test
    void aQueuedOneWithADeadLinkIsDroppedWholeAndCountedOnce() {
        Entity target = world.spawn();
        sim.submit(new Snipe(target));
        sim.tick();
        world.destroy(target);

        sim.tick();
        assertThat(sim.report().dropped(TickReport.Drop.COMMAND_REFUSED)).isEqualTo(1);
        assertThat(world.with()).isEqualTo(world.with(Health.class));
        assertThat(world.size()).isEqualTo(1);
    }

    @Test
    void aRefusalForMemoryLeavesNoEntityAndNoTable() throws IOException {
        Simulation tight = sims.start(builder -> builder.memoryLimit(100_000));
        Prefab wagon = HERO.child(Prefab.of(new Cargo(new long[60])));
        byte[] empty = bytes(tight);

        assertRefused(tight, IllegalStateException.class, () -> tight.edit().spawnMany(200, wagon), "memoryLimit");
        assertThat(bytes(tight)).isEqualTo(empty);
        tight.edit().spawnMany(128, wagon);
        assertRefused(tight, IllegalStateException.class, () -> tight.edit().spawn(wagon), "memoryLimit");
        assertThat(tight.entities().size()).isEqualTo(128 * 5);
    }

    @Test
    void theLimitsRefuseAQueuedOneWhole() {
        Simulation tight = sims.start(builder -> builder.memoryLimit(100_000));
        tight.edit().spawnMany(37, new Nest(Troop.CAPTAIN));

        assertThrows(TickException.class, () -> tight.advance(1000));
        assertThat(tight.entities().size())
                .isEqualTo(37 + 4 * tight.entities().with(Health.class).size());
        assertRefused(sim, IllegalStateException.class, () -> world.spawnMany(1 << 29, HERO), "at most");
    }

    @Test
    void oneThatWaitsSurvivesASaveAndItsJson() throws IOException {
        sim.submit(new Recruit(5));
        sim.tick();
        byte[] saved = bytes(sim);
        StringWriter json = new StringWriter();
        SnapshotJson.write(Snapshot.read(folder.resolve("save")), json, false);
        Files.writeString(folder.resolve("save.json"), json.toString());
        Simulation other = sims.start();
        other.restore(SnapshotJson.read(folder.resolve("save.json")));

        assertThat(bytes(other)).isEqualTo(saved);
        sim.tick();
        other.tick();
        assertThat(other.entities().size()).isEqualTo(6);
        assertThat(other.checksum()).isEqualTo(sim.checksum());
    }

    @Test
    void theDeepestOneSurvivesAReplay() throws IOException {
        Prefab deep = Prefab.of(new Health(1));
        for (int i = 1; i < Prefab.MAX_DEPTH; i++) deep = Prefab.of().child(deep);
        try (Recording recording = sim.record(folder.resolve("run"))) {
            world.spawn(deep);
            world.spawnMany(3, HERO, new Weapon(9));
            sim.submit(new Recruit(5));
            sim.advance(3);
        }

        try (Replay replay = Replay.open(
                folder.resolve("run"),
                Simulation.builder(BarracksRegistry.get()).resource(Log.class, new Log()))) {
            replay.seek(3);
            assertThat(replay.simulation().entities().size()).isEqualTo(64 + 12 + 6);
            assertThat(replay.simulation().checksum()).isEqualTo(sim.checksum());
        }
    }
}
