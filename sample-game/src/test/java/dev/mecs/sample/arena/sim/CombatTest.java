package dev.mecs.sample.arena.sim;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import dev.mecs.sample.arena.sim.Components.Body;
import dev.mecs.sample.arena.sim.Components.Bullet;
import dev.mecs.sample.arena.sim.Components.Burning;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Slowed;
import dev.mecs.sample.arena.sim.Events.Beam;
import dev.mecs.sample.arena.sim.Events.Collected;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CombatTest {
    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void aGunFiresAtItsRateAndItsBulletsEndAtTheirRange() {
        Entity hero = game.fight(1);
        Gun gun = Weapon.BLASTER.get(Gun.class);
        game.sim.submit(1, new Steer(hero, 0, 0, 0, true));
        game.advance(4 * (gun.reload() + 1));
        assertThat(game.all(Bullet.class)).hasSize(4 * gun.pellets());

        game.sim.submit(1, new Steer(hero, 0, 0, 0, false));
        game.until(() -> game.all(Bullet.class).isEmpty());
    }

    @Test
    void aKillCountsForThePlayerWhoShot() {
        game.fight(2);
        Entity grub = game.spawn(Foe.GRUB, 10, 0);
        game.shoot(Shot.BOLT, 2, grub);
        game.advance(6);

        assertThat(game.sim.entities().isAlive(grub)).isFalse();
        assertThat(game.get(game.hero(1), Hero.class).kills()).isEqualTo(0);
        assertThat(game.get(game.hero(2), Hero.class).kills()).isEqualTo(1);
    }

    @Test
    void aBulletIsSpentAfterItsHitsEvenInOneTick() {
        game.fight(1);
        List<Entity> stacked = List.of(game.dummy(5, 0), game.dummy(5, 0), game.dummy(5, 0));
        game.shoot(Shot.BOLT, 1, stacked.get(0));
        game.advance(6);

        Bullet bolt = Shot.BOLT.get(Bullet.class);
        assertThat(stacked.stream().mapToInt(enemy -> 1000 - game.health(enemy)).sum())
                .isEqualTo(bolt.hits() * bolt.damage());
        assertThat(game.all(Bullet.class)).isEmpty();
    }

    @Test
    void bulletsPassTheirOwnSideAndAPillarStopsAll() {
        Entity hero = game.fight(1);
        Entity enemy = game.dummy(5, 0);
        Entity pillar = game.spawn(Prefab.of(new Pillar(), new Body(1)), -5, 0);
        game.shoot(Shot.BOLT, 2, hero);
        game.shoot(Shot.SPIT, 0, enemy);
        game.shoot(Shot.BOLT, 1, pillar);
        game.shoot(Shot.SPIT, 0, pillar);
        game.advance(6);

        assertThat(game.health(hero)).isEqualTo(100);
        assertThat(game.health(enemy)).isEqualTo(1000);
        assertThat(game.all(Bullet.class)).hasSize(2);
    }

    @Test
    void theLanceHitsWhereItsPlayerSawTheEnemies() {
        Entity hero = game.fight(1);
        Entity left = game.dummy(10, 0);
        Entity came = game.dummy(12, 5);
        Moment seen = new Moment(game.sim.tickNumber());
        game.advance(1);
        game.place(left, 10, 5);
        game.place(came, 12, 0);
        game.advance(20);
        SnapshotEditor editor = SnapshotEditor.of(game.sim.snapshot());
        Value lance = new Value(editor.schema().type("Lance"), Map.of("hero", hero));
        editor.pending().add(new Pending(Pending.Kind.INPUT, 1, 1, Entity.NONE, List.of(lance), List.of(), 0, seen));
        game.sim.restore(editor.toSnapshot());
        game.advance(2);

        assertThat(game.health(left)).isEqualTo(940);
        assertThat(game.health(came)).isEqualTo(1000);
    }

    @Test
    void theLanceHitsAllOnItsLineAndThenCharges() {
        Entity hero = game.fight(1);
        List<Entity> inLine = List.of(game.dummy(2, 0.5f), game.dummy(10, -1), game.dummy(21, 0));
        List<Entity> missed = List.of(game.dummy(-2, 0), game.dummy(10, 1.3f), game.dummy(23, 0));
        game.sim.submit(1, new Lance(hero, 0));
        game.advance(2);
        game.sim.submit(1, new Lance(hero, 0));
        game.advance(Guns.CHARGE_TICKS - 2);

        inLine.forEach(enemy -> assertThat(game.health(enemy)).isEqualTo(940));
        missed.forEach(enemy -> assertThat(game.health(enemy)).isEqualTo(1000));
        assertThat(game.sent(Beam.class)).hasSize(1);

        game.sim.submit(1, new Lance(hero, 0));
        game.advance(1);
        assertThat(game.sent(Beam.class)).hasSize(2);
    }

    @Test
    void flamesAddUpAndBurnOut() {
        game.fight(1);
        Entity enemy = game.dummy(5, 0);
        Bullet flame = Shot.FLAME.get(Bullet.class);
        game.shoot(Shot.FLAME, 1, enemy);
        game.until(() -> game.has(enemy, Burning.class));

        assertThat(game.until(() -> !game.has(enemy, Burning.class))).isEqualTo(flame.hits() * flame.burn());
        game.advance(2);
        int burnt = game.health(enemy);
        assertThat(burnt).isLessThan(1000 - flame.hits() * flame.damage() - 20);
        game.advance(60);
        assertThat(game.health(enemy)).isEqualTo(burnt);
    }

    @Test
    void frostSlowsForAWhile() {
        game.fight(1);
        Entity brute = game.spawn(Foe.BRUTE, 30, 0);
        float speed = Foe.BRUTE.get(Enemy.class).speed();
        game.shoot(Shot.SHARD, 1, brute);
        game.advance(10);
        assertThat(travelInASecond(brute)).isWithin(0.01f).of(0.3f * speed);

        game.until(() -> !game.has(brute, Slowed.class));
        assertThat(travelInASecond(brute)).isWithin(0.01f).of(speed);
    }

    private float travelInASecond(Entity enemy) {
        float from = game.x(enemy);
        game.advance(Arena.TICKS_PER_SECOND);
        return from - game.x(enemy);
    }

    @Test
    void aWoundShieldsAHeroFromTheNextBites() {
        Entity hero = game.fight(1);
        game.dummy(0.3f, 0);
        game.advance(91);
        assertThat(game.health(hero)).isEqualTo(97);
    }

    @Test
    void aSpitterKeepsItsDistanceAndShoots() {
        Entity hero = game.fight(1);
        Entity spitter = game.spawn(Foe.SPITTER, 11, 0);
        game.until(() -> game.health(hero) < 100);

        assertThat(game.health(hero))
                .isEqualTo(100 - Shot.SPIT.get(Bullet.class).damage());
        assertThat(game.x(spitter)).isWithin(0.1f).of(9);
    }

    @Test
    void pickupsHealArmAndExplode() {
        Entity hero = game.fight(1);
        game.sim.edit().set(hero, new Health(80, 100));
        Entity near = game.dummy(8, 0);
        Entity far = game.dummy(10, 0);
        for (Prefab pickup : List.of(Supply.HEART, Weapon.FROST, Supply.BOMB)) game.spawn(pickup, 0.5f, 0);
        game.advance(10);

        assertThat(game.health(hero)).isEqualTo(100);
        assertThat(game.get(hero, Gun.class)).isEqualTo(Weapon.FROST.get(Gun.class));
        assertThat(game.health(near)).isEqualTo(960);
        assertThat(game.health(far)).isEqualTo(1000);
        assertThat(game.sent(Collected.class)).hasSize(3);
    }

    @Test
    void someEnemiesDropPickupsWhichVanishInTime() {
        Entity hero = game.fight(1);
        for (int i = 0; i < 600; i++) game.spawn(Foe.GRUB, 5 + i * 0.02f, 0);
        game.sim.submit(1, new Lance(hero, 0));
        game.advance(3);
        assertThat(game.all(Enemy.class)).isEmpty();
        assertThat(game.all(Pickup.class).size()).isIn(Range.closed(2, 25));

        assertThat(game.until(() -> game.all(Pickup.class).isEmpty())).isGreaterThan(1100);
    }
}
