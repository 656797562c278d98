package dev.mecs.sample.arena.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Horde;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Radar;
import dev.mecs.sample.client.Cameras;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensesTest {
    @RegisterExtension
    final Playground game = new Playground();

    private View join() {
        return View.builder(ViewMirror.plainView(game.sim.game())).join(game.sim, 1);
    }

    @ParameterizedTest
    @CsvSource({"72, 48", "2, 2", "142, 94", "10, 48", "72, 90"})
    void aPlayerHasWhatIsInEachCornerOfItsWindow(float x, float y) {
        game.sim.edit().set(game.fight(1), new Position(x, y));
        float middleX = Cameras.clampToMap(x, Senses.SEEN_WIDTH, Arena.WIDTH) - Playground.X;
        float middleY = Cameras.clampToMap(y, Senses.SEEN_HEIGHT, Arena.HEIGHT) - Playground.Y;
        game.advance(1);
        for (int corner = 0; corner < 4; corner++) {
            game.dummy(
                    middleX + (corner % 2 - 0.5f) * Senses.SEEN_WIDTH,
                    middleY + (corner / 2 - 0.5f) * Senses.SEEN_HEIGHT);
        }
        try (View view = join()) {
            assertThat(view.entities().with(Health.class)).hasSize(1 + 4);
        }
    }

    @Test
    void ofWhatIsFarAPlayerHasOnlyHeroesTheBossAndASummary() {
        game.fight(2);
        game.place(game.hero(2), 60, 40);
        Entity grub = game.dummy(-60, 0);
        Entity boss = game.spawn(Foe.WARDEN, 60, -40);
        try (View view = join()) {
            game.advance(31);
            view.update(0);

            assertThat(view.entities().isAlive(grub)).isFalse();
            assertThat(view.entities().isAlive(boss)).isTrue();
            assertThat(view.entities().with(ChildOf.class)).hasSize(3);
            assertThat(view.entities().with(Hero.class)).hasSize(2);
            assertThat(view.entities().singleton(Horde.class).enemies()).isEqualTo(2);
            assertThat(view.entities().singleton(Radar.class).rows()[48 / Senses.RADAR_CELL])
                    .isEqualTo(1L << 12 / Senses.RADAR_CELL);
        }
    }
}
