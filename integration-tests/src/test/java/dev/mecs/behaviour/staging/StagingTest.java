package dev.mecs.behaviour.staging;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.staging.StagingGame.Blue;
import dev.mecs.behaviour.staging.StagingGame.Bonus;
import dev.mecs.behaviour.staging.StagingGame.Card;
import dev.mecs.behaviour.staging.StagingGame.Red;
import dev.mecs.behaviour.staging.StagingGame.Sheet;
import dev.mecs.behaviour.staging.StagingGame.Spot;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which columns are staged, and which rows share a block, never shows in a result. */
class StagingTest {
    @RegisterExtension
    final Simulations games = new Simulations(StagingGameRegistry.get());

    private static Sheet fresh(int level) {
        return new Sheet(level, 0, 1, (byte) 0, new Spot((short) level, 0), new int[] {level}, "ab");
    }

    private static void assertEdited(Sheet sheet, int level) {
        assertThat(sheet.level()).isEqualTo(level);
        assertThat(sheet.gold()).isEqualTo(level + 5_000_000_000L);
        assertThat(sheet.mood()).isEqualTo(level % 50 < 3 ? 1 : level % 50 == 3 ? 2 : 0);
        assertThat(sheet.spot()).isEqualTo(new Spot((short) level, level + 0.5));
        assertThat(sheet.bag()).isEqualTo(new int[] {level, level + 2});
        assertThat(sheet.name()).isEqualTo("n" + level % 10);
        assertThat(sheet.speed()).isEqualTo(level % 100 == 99 ? (float) level : 1f);
    }

    @ParameterizedTest
    @CsvSource({"100, 1", "1300, 1", "1300, 2"})
    void everyWayOfReachingAFieldWorksOnPagesAndOnSingleRows(int count, int threads) {
        Simulation sim = games.start(builder -> Simulations.splitting(builder, threads, games.pool(1)));
        List<Entity> entities = new ArrayList<>();
        for (int level = 0; level < count; level++) {
            entities.add(sim.edit().spawn(fresh(level)));
        }
        sim.tick();
        for (int level = 0; level < count; level++) {
            assertEdited(sim.entities().get(entities.get(level), Sheet.class), level);
        }

        sim.advance(2);
        for (int level = 19; level < count; level += 20) {
            sim.edit().set(entities.get(level), fresh(level + 80));
        }
        sim.tick();
        assertThat(sim.report().visited("Edit.oneField")).isEqualTo(count / 20);
        for (int level = 0; level < count; level++) {
            assertEdited(sim.entities().get(entities.get(level), Sheet.class), level % 20 == 19 ? level + 80 : level);
        }
    }

    /** Eight tables, of which neighbours agree on having a bonus. */
    private static List<Entity> deal(Simulation sim, int count) {
        List<Entity> cards = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            List<Object> components = new ArrayList<>(List.of(new Card(number, 0, 0, Entity.NONE)));
            if ((number & 1) != 0) components.add(new Red());
            if ((number & 2) != 0) components.add(new Blue());
            if ((number & 4) != 0) components.add(new Bonus(number));
            cards.add(sim.edit().spawn(components.toArray()));
        }
        return cards;
    }

    @Test
    void rowsOfSmallTablesKeepTheirEntityTheirComponentsAndTheirWakefulness() {
        Simulation sim = games.start();
        List<Entity> cards = deal(sim, 163);
        sim.advance(5);

        for (int number = 0; number < cards.size(); number++) {
            assertThat(sim.entities().get(cards.get(number), Card.class))
                    .isEqualTo(new Card(
                            number, (number & 4) == 0 ? -1 : number, number % 7 == 0 ? 5 : 0, cards.get(number)));
        }
    }

    @Test
    void aFailureInALaterTableNamesItsEntity() {
        Simulation sim = games.start();
        Entity guilty = deal(sim, 163).get(42);
        sim.edit().set(guilty, new Card(-1, 0, 0, Entity.NONE));

        assertThat(assertThrows(TickException.class, sim::tick).entity()).isEqualTo(guilty);
    }

    /** The failed step has marked a few rows of its first page, and never finished. */
    @Test
    void anEditAfterAFailureAndARestoreReachesTheChecksum() {
        Simulation sim = games.only("StagingGame.deal");
        List<Entity> cards = sim.edit().spawnMany(1_500, new Card(1, 0, 0, Entity.NONE));
        sim.advance(3);
        Snapshot good = sim.snapshot();
        for (Entity card : cards.subList(0, 512)) {
            sim.edit().set(card, new Card(2, card.index() == 3 ? 5 : -1, 0, card));
        }
        sim.edit().set(cards.get(1_400), new Card(-1, 0, 0, Entity.NONE));
        assertThrows(TickException.class, sim::tick);
        sim.restore(good);
        sim.checksum();

        sim.edit().set(cards.get(5), new Card(99, 0, 0, Entity.NONE));

        Simulation fresh = games.start();
        fresh.restore(sim.snapshot());
        assertThat(sim.checksum()).isEqualTo(fresh.checksum());
    }
}
