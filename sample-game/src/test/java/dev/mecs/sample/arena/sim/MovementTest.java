package dev.mecs.sample.arena.sim;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Entity;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Inputs.Dash;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MovementTest {
    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void aHeroIsNoFasterDiagonallyAndStopsAtTheWall() {
        Entity hero = game.fight(1);
        game.sim.submit(1, new Steer(hero, 1, 1, 0, false));
        game.advance(60);
        assertThat(Math.hypot(game.x(hero), game.y(hero))).isWithin(0.01).of(7);

        game.advance(900);
        assertThat(game.get(hero, Position.class))
                .isEqualTo(new Position(Arena.WIDTH - Movement.WALL, Arena.HEIGHT - Movement.WALL));
    }

    @Test
    void aHeroSlidesAroundAPillar() {
        game.join(1);
        Entity hero = game.hero(1);
        Entity pillar = game.all(Pillar.class).get(0);
        game.place(hero, game.x(pillar) - 3, game.y(pillar) + 0.3f);
        game.sim.submit(1, new Steer(hero, 1, 0, 0, false));
        game.until(() -> {
            assertThat(game.distance(hero, pillar)).isGreaterThan(1.39);
            return game.x(hero) > game.x(pillar) + 2;
        });
    }

    @Test
    void aDashIsShortAndSafeAndCannotBeRepeatedAtOnce() {
        Entity hero = game.fight(1);
        game.spawn(Foe.BRUTE.with(new Enemy(0, 0, 0, 50)), 3, 0);
        game.sim.submit(1, new Dash(hero));
        game.advance(30);
        assertThat(game.x(hero)).isWithin(0.01f).of(6);
        assertThat(game.health(hero)).isEqualTo(100);

        game.sim.submit(1, new Dash(hero));
        game.advance(Heroes.WINDED_TICKS - 30);
        assertThat(game.x(hero)).isWithin(0.01f).of(6);

        game.sim.submit(1, new Dash(hero));
        game.advance(30);
        assertThat(game.x(hero)).isWithin(0.01f).of(12);
    }

    @Test
    void anEnemyChasesTheNearestHeroWhoStands() {
        Entity first = game.fight(2);
        game.place(game.hero(2), 20, 0);
        Entity grub = game.spawn(Foe.GRUB, 8, 0);
        game.advance(30);
        assertThat(game.x(grub)).isWithin(0.01f).of(8 - 1.4f);

        game.sim.edit().set(first, new Down());
        game.advance(60);
        assertThat(game.x(grub)).isWithin(0.01f).of(8 + 1.4f);
    }

    @Test
    void aCrowdGathersWithoutPilingUp() {
        Entity hero = game.fight(1);
        game.sim.edit().set(hero, new Shielded());
        for (int i = 0; i < 150; i++) game.spawn(Foe.GRUB, 6 + i % 15 * 0.1f, i / 15 * 0.1f);
        game.advance(400);

        List<Entity> crowd = game.all(Enemy.class);
        for (Entity grub : crowd) {
            assertThat(game.distance(grub, hero)).isLessThan(9);
            for (Entity other : crowd) {
                if (!other.equals(grub)) assertThat(game.distance(grub, other)).isGreaterThan(0.4);
            }
        }
    }

    @Test
    void inputThatIsNoDirectionOrNoAngleIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> new Steer(Entity.NONE, 2, 0, 0, false));
        assertThrows(IllegalArgumentException.class, () -> new Steer(Entity.NONE, 0, Float.NaN, 0, false));
        assertThrows(IllegalArgumentException.class, () -> new Lance(Entity.NONE, Float.POSITIVE_INFINITY));
    }
}
