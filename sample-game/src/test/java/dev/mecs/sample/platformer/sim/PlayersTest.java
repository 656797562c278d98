package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayersTest {
    private static final String HALL = "S.o..X\n######";

    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void thereAreFourSeatsAndALeaverFreesOne() throws Exception {
        game.start(HALL);
        join(1, 2, 3, 4, 5);
        assertThat(owners()).containsExactly(1, 2, 3, 4);
        assertThat(game.sent(Events.GameFull.class)).containsExactly(new Events.GameFull(5));

        game.sim().submit(new PlayerLeft(2));
        join(5);
        assertThat(owners()).containsExactly(1, 3, 4, 5);
    }

    @Test
    void aLeaverTakesHeroAndWeaponAlong() throws Exception {
        game.start("S.X\n###");
        game.sim().submit(new PlayerLeft(9));
        game.advance(1);
        assertThat(game.sim().entities().size()).isEqualTo(3);
        game.sim().submit(new PlayerLeft(1));
        game.advance(1);
        assertThat(game.sim().entities().size()).isEqualTo(0);
        assertThat(finished()).isFalse();
    }

    @Test
    void aPlayerWhoLeavesWhileDeadDoesNotRespawn() throws Exception {
        game.start(HALL);
        game.sim().submit(new Damage(game.hero(), Heroes.MAX_HEALTH, Direction.NONE));
        game.advance(1);
        game.sim().submit(new PlayerLeft(1));
        game.advance(2 * Deaths.RESPAWN_TICKS);
        assertThat(game.all(Hero.class)).isEmpty();
    }

    @Test
    void aPlayerCanOnlySteerAndOnlyItsOwnHero() throws Exception {
        game.start(HALL);
        join(2);
        Entity own = game.owned(2, Hero.class);
        game.sim().submit(2, new Steer(game.hero(), Direction.RIGHT, false, false));
        game.sim().submit(2, new Damage(own, 1, Direction.NONE));
        game.sim().submit(2, new Steer(own, Direction.RIGHT, false, false));
        game.advance(1);

        assertThat(game.sim().report().dropped()).isEqualTo(2);
        assertThat(game.x(game.hero())).isEqualTo(0.5f);
        assertThat(game.x(own)).isGreaterThan(0.5f);
        assertThat(game.get(own, Health.class).points()).isEqualTo(Heroes.MAX_HEALTH);
    }

    @Test
    void ofTwoHeroesThatReachACoinTogetherOneGetsIt() throws Exception {
        game.start(HALL);
        join(2);
        runRight(1);
        runRight(2);
        game.until(() -> game.all(Pickup.class).isEmpty());

        assertThat(game.sent(Events.Collected.class)).hasSize(1);
        int taker = game.sent(Events.Collected.class).get(0).player();
        assertThat(game.get(game.owned(taker, Score.class), Score.class).coins())
                .isEqualTo(1);
        assertThat(game.get(game.owned(3 - taker, Score.class), Score.class).coins())
                .isEqualTo(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLevelIsFinishedWhenTheLastPlayerEscapesOrLeaves(boolean leaves) throws Exception {
        game.start(HALL);
        join(2);
        runRight(1);
        game.advance(60);
        assertThat(game.all(Escaped.class)).containsExactly(game.owned(1, Score.class));
        assertThat(finished()).isFalse();

        if (leaves) game.sim().submit(new PlayerLeft(2));
        else runRight(2);
        game.advance(120);
        assertThat(finished()).isTrue();
        assertThat(game.sent(Events.LevelFinished.class)).hasSize(1);
        assertThat(game.all(Hero.class)).isEmpty();
    }

    private void join(int... players) {
        for (int player : players) game.sim().submit(new PlayerJoined(player));
        game.advance(1);
    }

    private void runRight(int player) {
        game.sim().submit(player, new Steer(game.owned(player, Hero.class), Direction.RIGHT, false, false));
    }

    private List<Integer> owners() {
        return game.all(Hero.class).stream()
                .map(hero -> game.get(hero, Owner.class).player())
                .toList();
    }

    private boolean finished() {
        return game.sim().entities().singleton(Progress.class).finished();
    }
}
