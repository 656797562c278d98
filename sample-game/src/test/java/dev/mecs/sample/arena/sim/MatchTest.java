package dev.mecs.sample.arena.sim;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.sample.arena.sim.Components.Bullet;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Orbit;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Spawner;
import dev.mecs.sample.arena.sim.Events.Beam;
import dev.mecs.sample.arena.sim.Events.Collected;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Inputs.Restart;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MatchTest {
    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void theMatchStartsWhenAllStandInTheRing() {
        game.advance(5);
        game.join(2);
        game.place(game.hero(1), 0, 0);
        game.advance(60);
        assertThat(game.match().phase()).isEqualTo(Phase.LOBBY);
        assertThat(game.all(Pickup.class)).hasSize(Weapon.values().length);

        game.place(game.hero(2), Arena.RING, 0);
        game.advance(3);
        assertThat(game.match().phase()).isEqualTo(Phase.PLAYING);
        assertThat(game.match().wave()).isEqualTo(1);
    }

    @Test
    void inTheLobbyTwoMayPickTheSameWeapon() {
        game.join(2);
        Entity storm = Iterables.getLast(game.all(Pickup.class));
        game.place(game.hero(1), game.x(storm), game.y(storm));
        game.advance(10);
        game.place(game.hero(2), game.x(storm), game.y(storm));
        game.advance(10);

        assertThat(game.get(game.hero(1), Gun.class)).isEqualTo(game.get(storm, Gun.class));
        assertThat(game.get(game.hero(2), Gun.class)).isEqualTo(game.get(storm, Gun.class));
        assertThat(game.sent(Collected.class)).hasSize(2);
    }

    @Test
    void eightPlayersGetOneHeroEachAndTakeItWithThem() {
        game.join(9);
        game.join(1);
        assertThat(game.all(Hero.class)).hasSize(8);

        Entity third = game.hero(3);
        game.sim.submit(new PlayerLeft(3));
        game.join(1);
        assertThat(game.sim.entities().isAlive(third)).isFalse();
        assertThat(game.all(Hero.class)).hasSize(7);
    }

    @Test
    void aWaveBringsTwoThousandAwayFromTheHeroesAndTheNextWaitsForThem() {
        Entity hero = game.fight(3);
        game.sim.edit().setSingleton(new Match(Phase.PLAYING, Arena.WAVES.indexOf(Wave.SWARM), 0, 0));
        game.until(() -> !game.all(Enemy.class).isEmpty());
        for (Entity enemy : game.all(Enemy.class)) {
            assertThat(game.distance(enemy, hero)).isGreaterThan(13.5);
        }
        game.until(() -> game.all(Spawner.class).isEmpty());
        game.advance(2);

        assertThat(game.all(Enemy.class)).hasSize(2000);
        assertThat(game.all(Enemy.class).stream().map(game::health).distinct().toList())
                .containsExactly(5, 10, 125);
        assertThat(game.match().wave()).isEqualTo(2);

        game.all(Enemy.class).forEach(game.sim.edit()::destroy);
        game.advance(1);
        assertThat(game.match().wave()).isEqualTo(3);
    }

    @Test
    void aFallenHeroGetsUpIfAnotherHoldsOut() {
        Entity hero = game.fight(2);
        game.sim.edit().set(hero, new Health(1, 100));
        game.shoot(Shot.SPIT, 0, hero);
        game.until(() -> game.has(hero, Down.class));
        game.sim.submit(1, new Steer(hero, 1, 0, 0, true));
        game.sim.submit(1, new Lance(hero, 0));
        game.advance(Wounds.DOWN_TICKS - 1);
        assertThat(game.x(hero)).isEqualTo(0f);
        assertThat(game.all(Bullet.class)).isEmpty();
        assertThat(game.sent(Beam.class)).isEmpty();

        game.advance(1);
        assertThat(game.health(hero)).isEqualTo(50);
        assertThat(game.match().phase()).isEqualTo(Phase.PLAYING);
    }

    @Test
    void theMatchIsLostWhenAllAreDownAndOnlyThenCanBeRestarted() {
        Entity hero = game.fight(1);
        game.sim.edit().set(hero, new Hero(7));
        game.sim.submit(1, new Restart());
        game.spawn(Foe.BRUTE, 2, 0);
        game.until(() -> game.match().phase() == Phase.LOST);
        assertThat(game.health(hero)).isEqualTo(0);

        game.sim.submit(1, new Restart());
        game.advance(2);
        assertThat(game.match().phase()).isEqualTo(Phase.LOBBY);
        assertThat(game.all(Enemy.class)).isEmpty();
        assertThat(game.all(Hero.class)).hasSize(1);
        assertThat(game.health(game.hero(1))).isEqualTo(100);
        assertThat(game.get(game.hero(1), Hero.class).kills()).isEqualTo(0);
    }

    @Test
    void theBossHasEyesThatCircleItAndItsDeathWinsTheMatch() {
        game.fight(2);
        Entity boss = game.spawn(Foe.WARDEN.with(new Health(1, 1)), 15, 0);
        game.dummy(-10, 0);
        game.advance(20);
        List<Entity> eyes = game.sim.entities().children(boss);
        assertThat(eyes).hasSize(3);
        eyes.forEach(eye -> assertThat(game.distance(eye, boss)).isWithin(0.01).of(3.2));
        assertThat(game.all(Bullet.class).size()).isGreaterThan(36);

        game.shoot(Shot.BOLT, 2, boss);
        game.until(() -> game.match().phase() == Phase.WON);
        assertThat(game.match().best()).isEqualTo(2);
        assertThat(game.all(Orbit.class)).isEmpty();
        assertThat(game.all(Enemy.class)).isEmpty();
    }

    @Test
    void whoeverComesToADesertedMatchFindsTheLobby() {
        game.fight(1);
        game.dummy(5, 0);
        game.sim.submit(new PlayerLeft(1));
        game.advance(5);
        game.join(1);

        assertThat(game.match().phase()).isEqualTo(Phase.LOBBY);
        assertThat(game.all(Enemy.class)).isEmpty();
    }

    @Test
    void eightOfTheFastestWeaponAndTheBossComeToAboutThreeThousandBullets() {
        game.fight(8);
        for (int player = 1; player <= 8; player++) {
            game.sim.edit().set(game.hero(player), Weapon.STORM.get(Gun.class));
            game.sim.submit(player, new Steer(game.hero(player), 0, 0, 0, true));
        }
        game.spawn(Foe.WARDEN.with(new Enemy(0, 0, 0, 0)), 0, -17);
        game.advance(150);
        assertThat(game.all(Bullet.class).size()).isIn(Range.closed(2500, 3000));
    }
}
