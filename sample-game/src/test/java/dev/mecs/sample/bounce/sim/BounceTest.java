package dev.mecs.sample.bounce.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;

class BounceTest {
    @Test
    void theOrderFollowsFromTheData() {
        assertThat(BounceRegistry.get().systems())
                .containsExactly("Bounce.bounce", "Bounce.move", "Bounce.turn")
                .inOrder();
    }

    @Test
    void aSpriteBouncesOffAWallAndTurnsToItsNewHeading() {
        try (Simulation sim = builder(0).build()) {
            Entity sprite =
                    sim.edit().spawn(new Position(20, 100), new Velocity(-60, 60), new Rotation(0), new Scale(1));
            sim.advance(10);
            assertThat(sim.entities().get(sprite, Position.class).x())
                    .isWithin(0.01f)
                    .of(10);
            assertThat(sim.entities().get(sprite, Rotation.class).radians())
                    .isWithin(0.001f)
                    .of(2.356f);
            sim.advance(10);
            assertThat(sim.entities().get(sprite, Velocity.class)).isEqualTo(new Velocity(60, 60));
            assertThat(sim.entities().get(sprite, Rotation.class).radians())
                    .isWithin(0.001f)
                    .of(0.785f);
        }
    }

    @Test
    void everySpriteStaysInTheBox() {
        try (Simulation sim = builder(1000).build()) {
            sim.advance(1200);
            Arena arena = sim.entities().singleton(Arena.class);
            List<Entity> sprites = sim.entities().with(Sprite.class);
            assertThat(sprites).hasSize(1000);
            for (Entity sprite : sprites) {
                Position position = sim.entities().get(sprite, Position.class);
                assertThat(position.x()).isWithin(arena.width() / 2).of(arena.width() / 2);
                assertThat(position.y()).isWithin(arena.height() / 2).of(arena.height() / 2);
            }
        }
    }

    @Test
    void mostSpritesNeedNoTurning() {
        try (Simulation sim = builder(10_000).build()) {
            sim.advance(100);
            assertThat(sim.report().visited("Bounce.move")).isEqualTo(10_000);
            assertThat(sim.report().visited("Bounce.turn")).isLessThan(1000);
        }
    }

    @Test
    void onlyTheSeedChangesTheChecksum() {
        long plain = checksum(builder(10_000));
        assertThat(checksum(builder(10_000).executeAllSystems(true))).isEqualTo(plain);
        assertThat(checksum(builder(10_000).threads(2))).isEqualTo(plain);
        assertThat(checksum(builder(10_000).verify(true))).isEqualTo(plain);
        assertThat(checksum(builder(10_000).seed(1))).isNotEqualTo(plain);
    }

    private static long checksum(Simulation.Builder builder) {
        try (Simulation sim = builder.build()) {
            sim.advance(120);
            return sim.checksum();
        }
    }

    private static Simulation.Builder builder(int sprites) {
        return Simulation.builder(BounceRegistry.get()).resource(Population.class, new Population(sprites));
    }
}
