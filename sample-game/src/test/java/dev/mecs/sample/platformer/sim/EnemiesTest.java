package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.PlayerLeft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnemiesTest {
    private static final String LEDGE = "S#..e..^X\n##.######";

    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void itPatrolsBetweenADropAndSpikesAndRestsAtEach() throws Exception {
        game.start(LEDGE);
        List<Float> rests = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            game.until(() -> state() == Enemy.State.REST);
            float x = game.x(enemy());
            game.until(() -> state() == Enemy.State.PATROL);
            assertThat(game.x(enemy())).isEqualTo(x);
            rests.add(x);
        }
        assertThat(Collections.min(rests)).isWithin(0.1f).of(3.5f);
        assertThat(Collections.max(rests)).isWithin(0.1f).of(6.5f);
    }

    @Test
    void theSeedDecidesHowLongItRests() throws Exception {
        List<Integer> rests = new ArrayList<>();
        for (long seed : new long[] {1, 2, 3, 4, 1}) {
            game.start(LEDGE, seed);
            game.until(() -> state() == Enemy.State.REST);
            rests.add(game.until(() -> state() == Enemy.State.PATROL));
        }
        assertThat(rests.get(4)).isEqualTo(rests.get(0));
        assertThat(Set.copyOf(rests).size()).isGreaterThan(1);
    }

    @Test
    void itChasesAHeroInSightAndGivesUpWhenTheHeroIsGone() throws Exception {
        game.start("S....e...X\n##########");
        game.advance(30);
        assertThat(state()).isEqualTo(Enemy.State.CHASE);
        assertThat(game.x(enemy())).isLessThan(3.6f);

        game.sim().submit(new PlayerLeft(1));
        game.advance(1);
        assertThat(state()).isEqualTo(Enemy.State.PATROL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"S#.e.X\n######", "S........e.X\n############", "S...X\n#....\n#.e..\n#####"})
    void itDoesNotSeeThroughRockOrFarOrOnAnotherFloor(String level) throws Exception {
        game.start(level);
        assertThat(state()).isEqualTo(Enemy.State.PATROL);
    }

    @Test
    void aChaseStopsAtTheEdge() throws Exception {
        game.start("S...e.X\n#..####");
        game.advance(90);
        assertThat(state()).isEqualTo(Enemy.State.CHASE);
        assertThat(game.x(enemy())).isWithin(0.1f).of(3.5f);
    }

    @Test
    void aHitStunsItForAWhile() throws Exception {
        game.start("S....e...X\n##########");
        game.sim().submit(new Damage(enemy(), 1, Direction.RIGHT));
        game.advance(20);
        assertThat(state()).isEqualTo(Enemy.State.STUNNED);
        game.advance(20);
        assertThat(state()).isNotEqualTo(Enemy.State.STUNNED);
    }

    private Entity enemy() {
        return game.the(Enemy.class);
    }

    private Enemy.State state() {
        return game.get(enemy(), Enemy.class).state();
    }
}
