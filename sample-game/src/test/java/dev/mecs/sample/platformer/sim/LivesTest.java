package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LivesTest {
    @RegisterExtension
    final Playground game = new Playground();

    @ParameterizedTest
    @ValueSource(strings = {"X#S.^\n#####", "X#S..\n###..", "X#Se#\n#####"})
    void spikesPitsAndEnemiesKillAndTheHeroComesBackWhole(String level) throws Exception {
        game.start(level);
        Entity firstLife = game.hero();
        game.run(Direction.RIGHT);
        game.until(() -> game.all(Hero.class).isEmpty());
        assertThat(game.all(Weapon.class)).isEmpty();
        assertThat(game.sent(Events.HeroDied.class).stream()
                        .map(Events.HeroDied::player)
                        .toList())
                .containsExactly(1);

        assertThat(game.until(() -> !game.all(Hero.class).isEmpty())).isEqualTo(Deaths.RESPAWN_TICKS);
        assertThat(game.hero()).isNotEqualTo(firstLife);
        assertThat(game.x(game.hero())).isEqualTo(2.5f);
        assertThat(game.hero(Health.class).points()).isEqualTo(Heroes.MAX_HEALTH);
        assertThat(game.sim().entities().children(game.hero())).containsExactly(game.the(Weapon.class));
    }

    @Test
    void coinsOutlastDeathAndALampMovesTheRespawn() throws Exception {
        game.start("SoLo.^X\n#######");
        game.run(Direction.RIGHT);
        game.until(() -> game.all(Hero.class).isEmpty());
        game.until(() -> !game.all(Hero.class).isEmpty());

        assertThat(game.x(game.hero())).isEqualTo(2.5f);
        assertThat(game.get(game.the(Score.class), Score.class)).isEqualTo(new Score(2, 1));
        assertThat(game.all(Pickup.class)).isEmpty();
    }

    @Test
    void heartsHealUpToTheMaximum() throws Exception {
        game.start("S.h.h.h.#X\n##########");
        game.sim().edit().set(game.hero(), new Health(1));
        game.run(Direction.RIGHT);
        List<Integer> health = new ArrayList<>();
        for (int left : new int[] {2, 1, 0}) {
            game.until(() -> game.all(Pickup.class).size() == left);
            health.add(game.hero(Health.class).points());
        }
        assertThat(health).containsExactly(2, 3, 3).inOrder();
    }

    @Test
    void aHeartDoesNotUndoAFatalBlow() throws Exception {
        game.start("S.X\n###");
        game.sim().submit(new Damage(game.hero(), Heroes.MAX_HEALTH, Direction.NONE));
        game.sim().submit(new Heal(game.hero()));
        game.advance(1);
        assertThat(game.all(Hero.class)).isEmpty();
    }
}
