package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.level.LevelParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovementTest {
    private static final float CLOSE = 0.002f;
    private static final String ROOM = """
            X.......
            ........
            ........
            ........
            ...S....
            ########
            """;

    @RegisterExtension
    final Playground game = new Playground();

    @Test
    void aFallSpeedsUpAndEndsOnAThinFloor() throws Exception {
        game.start("XS\n" + "..\n".repeat(40) + "##\n..");
        float early = game.hero(Velocity.class).y();
        game.advance(10);
        assertThat(game.hero(Velocity.class).y()).isGreaterThan(2 * early);

        game.until(() -> game.hero(Contact.class).ground());
        assertThat(game.feet(game.hero())).isWithin(CLOSE).of(41);
    }

    @Test
    void aRunCoversItsSpeedAndStopsOnRelease() throws Exception {
        game.start(ROOM);
        game.run(Direction.RIGHT);
        game.advance(30);
        game.run(Direction.NONE);
        game.advance(30);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(3.5f + Forces.RUN_SPEED / 2);
    }

    @Test
    void wallsStopARunOnBothSides() throws Exception {
        game.start("X#.S.#\n######");
        game.run(Direction.RIGHT);
        game.advance(40);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(5 - Heroes.SIZE.halfWidth());
        game.run(Direction.LEFT);
        game.advance(40);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(2 + Heroes.SIZE.halfWidth());
    }

    @Test
    void holdingTheButtonLongerJumpsHigher() throws Exception {
        game.start(ROOM);
        float tap = jumpHeight(1);
        float half = jumpHeight(8);
        float full = jumpHeight(60);
        assertThat(tap).isGreaterThan(0.3f);
        assertThat(half).isGreaterThan(tap + 1);
        assertThat(full).isGreaterThan(half + 0.5f);
        assertThat(full).isWithin(0.49f).of(3.5f);
    }

    @Test
    void aCeilingEndsARiseAtOnce() throws Exception {
        game.start("X#\n..\n.S\n##");
        game.hold(Direction.NONE, true, false);
        game.until(() -> game.hero(Contact.class).ceiling());
        assertThat(game.hero(Position.class).y()).isWithin(CLOSE).of(1 + Heroes.SIZE.halfHeight());
        game.advance(1);
        assertThat(game.hero(Velocity.class).y()).isGreaterThan(0f);
    }

    @Test
    void aHeldButtonDoesNotJumpAgain() throws Exception {
        game.start(ROOM);
        game.hold(Direction.NONE, true, false);
        game.advance(1);
        game.until(() -> game.hero(Contact.class).ground());
        game.advance(5);
        assertThat(game.feet(game.hero())).isWithin(CLOSE).of(5);
    }

    @ParameterizedTest
    @CsvSource({"2, true", "8, false"})
    void aJumpWorksJustOffALedgeButNotInMidAir(int ticksLate, boolean jumps) throws Exception {
        game.start("X.....\n.S....\n##....\n" + "......\n".repeat(5));
        game.run(Direction.RIGHT);
        game.until(() -> !game.hero(Contact.class).ground());
        game.advance(ticksLate);
        game.hold(Direction.NONE, true, false);
        game.advance(1);
        assertThat(game.hero(Velocity.class).y() < 0).isEqualTo(jumps);
    }

    @Test
    void aHeroAtRestCostsNothing() throws Exception {
        try (Simulation sim = Simulation.builder(PlatformerRegistry.get())
                .resource(TileMap.class, LevelParser.parse("room", ROOM))
                .build()) {
            sim.submit(new PlayerJoined(1));
            sim.advance(20);
            for (String system : PlatformerRegistry.get().systems()) {
                assertWithMessage(system).that(sim.report().visited(system)).isEqualTo(0);
            }
        }
    }

    @Test
    void aPlatformCarriesItsRiderThereAndBack() throws Exception {
        game.start("..S.......X\n..=-----...");
        Entity platform = game.the(Platform.class);
        game.until(() -> game.hero(Contact.class).platform().equals(platform));
        float offset = game.x(game.hero()) - game.x(platform);

        game.until(() -> game.x(platform) >= 7.5f);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(game.x(platform) + offset);
        game.until(() -> game.x(platform) <= 2.5f);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(game.x(platform) + offset);
    }

    @Test
    void aLiftKeepsItsRiderGroundedUpAndDown() throws Exception {
        game.start("....X\n.....\n.|...\n.|...\n.|...\n.=...\n.....\n....S\n#####");
        Entity lift = game.the(Platform.class);
        game.sim().edit().set(game.hero(), new Position(1.5f, 3));
        game.advance(1);
        game.until(() -> game.hero(Contact.class).ground());

        List<Float> heights = new ArrayList<>();
        for (int tick = 0; tick < 150; tick++) {
            game.advance(1);
            assertThat(game.hero(Contact.class).platform()).isEqualTo(lift);
            heights.add(game.feet(game.hero()));
        }
        assertThat(Collections.min(heights)).isWithin(0.06f).of(2);
        assertThat(Collections.max(heights)).isWithin(0.06f).of(5);
    }

    @Test
    void aHeroJumpsThroughAPlatformFromBelowAndLandsOnIt() throws Exception {
        game.start("...X\n....\n....\n.=..\n.S..\n####");
        game.hold(Direction.NONE, true, false);
        game.advance(60);
        assertThat(game.feet(game.hero())).isWithin(CLOSE).of(3);
    }

    @Test
    void aPlatformNeverPushesItsRiderIntoRock() throws Exception {
        game.start("..S.#.....X\n..=-----...\n...........\n###########");
        game.advance(120);
        assertThat(game.x(game.hero())).isWithin(CLOSE).of(4 - Heroes.SIZE.halfWidth());
        assertThat(game.feet(game.hero())).isWithin(CLOSE).of(3);
    }

    private float jumpHeight(int ticksHeld) {
        float floor = game.feet(game.hero());
        float highest = floor;
        for (int tick = 0; tick < 70; tick++) {
            game.hold(Direction.NONE, tick < ticksHeld, false);
            game.advance(1);
            highest = Math.min(highest, game.feet(game.hero()));
        }
        return floor - highest;
    }
}
