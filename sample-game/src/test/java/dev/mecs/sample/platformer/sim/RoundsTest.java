package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.PlayerJoined;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoundsTest {
    private static final String HALL = "S.o..X\n######";

    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void aNewRoundBringsTheCaveBackAndStartsTheClockAgain() throws Exception {
        game.start(HALL);
        int entities = game.sim().entities().size();
        game.run(Direction.RIGHT);
        game.until(() -> progress().finished());
        assertThat(progress()).isEqualTo(new Progress(true, 0, game.sim().tickNumber()));

        restart(1);

        assertThat(progress()).isEqualTo(new Progress(false, game.sim().tickNumber(), 0));
        assertThat(game.sim().entities().size()).isEqualTo(entities);
        assertThat(game.get(game.the(Score.class), Score.class)).isEqualTo(new Score(0, 0));
        assertThat(game.all(Escaped.class)).isEmpty();
        assertThat(game.x(game.hero())).isEqualTo(0.5f);
    }

    @Test
    void aPlayerWhoWasWaitingToRespawnGetsOneHero() throws Exception {
        game.start(HALL);
        game.sim().submit(new Damage(game.hero(), Heroes.MAX_HEALTH, Direction.NONE));
        game.advance(1);
        restart(1);
        game.advance(2 * Deaths.RESPAWN_TICKS);
        assertThat(game.all(Hero.class)).hasSize(1);
    }

    @Test
    void untilTheLevelIsWonOnlyTheFirstPlayerMayAsk() throws Exception {
        game.start(HALL);
        game.sim().submit(new PlayerJoined(2));
        restart(2);
        restart(9);
        assertThat(progress().startTick()).isEqualTo(0);

        game.sim().edit().setSingleton(new Progress(true, 0, 1));
        restart(9);
        assertThat(progress().finished()).isTrue();
        restart(2);
        assertThat(progress().finished()).isFalse();
    }

    private void restart(int player) {
        game.sim().submit(player, new Restart());
        game.advance(1);
    }

    private Progress progress() {
        return game.sim().entities().singleton(Progress.class);
    }
}
