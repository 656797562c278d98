package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CombatTest {
    private static final String HALL = "X..........S" + ".".repeat(18) + "\n" + "#".repeat(30);

    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void theWeaponIsAChildThatStaysInFrontOfItsHero() throws Exception {
        game.start(HALL);
        Entity weapon = game.the(Weapon.class);
        assertThat(game.sim().entities().children(game.hero())).containsExactly(weapon);
        float reach = game.get(weapon, Held.class).reach();

        for (Direction way : List.of(Direction.RIGHT, Direction.LEFT)) {
            game.run(way);
            game.advance(10);
            assertThat(game.x(weapon)).isEqualTo(game.x(game.hero()) + way.sign() * reach);
        }
    }

    @Test
    void aHeldTriggerFiresAtTheWeaponsRateTheWayTheHeroFaces() throws Exception {
        game.start(HALL);
        game.run(Direction.LEFT);
        game.hold(Direction.NONE, false, true);
        game.advance(Weapons.COOLDOWN_TICKS);
        assertThat(game.x(game.the(Bullet.class))).isLessThan(game.x(game.hero()) - 4);
        game.advance(2 * Weapons.COOLDOWN_TICKS);
        assertThat(game.sent(Events.ShotFired.class)).hasSize(3);
    }

    @Test
    void aBulletThatHitsNothingIsSpent() throws Exception {
        game.start(HALL);
        Entity bullet = shoot();
        game.until(() -> game.x(bullet) > 23);
        game.advance(4);
        assertThat(game.all(Bullet.class)).isEmpty();
    }

    @Test
    void rockStopsABullet() throws Exception {
        game.start("S..#.e.X\n########");
        shoot();
        game.advance(30);
        assertThat(game.all(Bullet.class)).isEmpty();
        assertThat(game.sent(Events.Hurt.class)).isEmpty();
    }

    @Test
    void aBulletHurtsTheFirstEnemyOnlyAndKnocksItBack() throws Exception {
        game.start("S.......e..e...X\n################");
        Entity near = game.all(Enemy.class).get(0);
        shoot();
        game.until(() -> game.all(Bullet.class).isEmpty());
        float hitAt = game.x(near);
        game.advance(20);

        assertThat(game.sent(Events.Hurt.class)).containsExactly(new Events.Hurt(near, Enemies.HEALTH - 1));
        assertThat(game.x(near)).isGreaterThan(hitAt + 0.8f);
        assertThat(game.all(Knockback.class)).isEmpty();
    }

    @Test
    void anEnemyThatIsShotEnoughDiesAndLeavesLoot() throws Exception {
        game.start("S.......e......X\n################");
        game.hold(Direction.NONE, false, true);
        game.until(() -> game.all(Enemy.class).isEmpty());
        assertThat(game.sent(Events.Hurt.class)).hasSize(Enemies.HEALTH);
        assertThat(game.x(game.the(Pickup.class)))
                .isEqualTo(game.sent(Events.EnemyDied.class).get(0).x());
    }

    @Test
    void twoFatalBlowsInOneTickKillOnce() throws Exception {
        game.start("S#.e.X\n######");
        Damage blow = new Damage(game.the(Enemy.class), Enemies.HEALTH, Direction.NONE);
        game.sim().submit(blow);
        game.sim().submit(blow);
        game.advance(2);
        assertThat(game.sent(Events.EnemyDied.class)).hasSize(1);
        assertThat(game.all(Pickup.class)).hasSize(1);
    }

    @Test
    void aBiteThrowsTheHeroBackAgainstItsOwnRunning() throws Exception {
        game.start("X.....S...e.\n############");
        game.run(Direction.RIGHT);
        game.until(() -> game.hero(Health.class).points() < Heroes.MAX_HEALTH);
        float bittenAt = game.x(game.hero());
        game.advance(12);
        assertThat(game.x(game.hero())).isLessThan(bittenAt - 0.5f);
    }

    @Test
    void aBittenHeroIsShieldedForAWhile() throws Exception {
        game.start("Se#X\n####");
        game.until(() -> game.hero(Health.class).points() == 2);
        assertThat(game.until(() -> game.hero(Health.class).points() == 1)).isEqualTo(Hazards.SHIELD_TICKS);
    }

    private Entity shoot() {
        game.hold(Direction.NONE, false, true);
        game.advance(1);
        game.run(Direction.NONE);
        game.advance(1);
        return game.the(Bullet.class);
    }
}
