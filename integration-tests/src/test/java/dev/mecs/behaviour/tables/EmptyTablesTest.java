package dev.mecs.behaviour.tables;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.tables.TagsGame.Count;
import dev.mecs.behaviour.tables.TagsGame.Counted;
import dev.mecs.behaviour.tables.TagsGame.Order;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a world costs follows what lives in it, and the order of rows does not. */
class EmptyTablesTest {
    private static final int TABLES = 200;

    @RegisterExtension
    final Simulations games = new Simulations(TagsGameRegistry.get());

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTableThatFillsAgainKeepsItsPlaceInTheOrder(boolean loaded) {
        Simulation sim = games.start();
        for (int tags = 0; tags < TABLES; tags++) {
            sim.edit().destroy(TagsGame.spawn(sim, tags));
        }
        Random random = new Random(1);
        for (int round = 0; round < 5; round++) {
            sim.advance(100);
            sim.checksum();
            if (loaded) {
                Simulation next = games.start();
                next.restore(sim.snapshot());
                sim = next;
            }
            Map<Integer, Entity> byTable = new TreeMap<>();
            for (int tags : random.ints(0, TABLES).distinct().limit(60).toArray()) {
                byTable.put(tags, TagsGame.spawn(sim, tags));
            }
            sim.advance(3);

            List<Entity> visited = new ArrayList<>();
            sim.entities().query(Counted.class).forEach(each -> visited.add(each.entity()));
            assertThat(visited).containsExactlyElementsIn(byTable.values()).inOrder();
            long digest = 0;
            for (Entity entity : visited) {
                digest = digest * 31 + entity.index();
                assertThat(sim.entities().get(entity, Count.class).ticks()).isEqualTo(3);
            }
            assertThat(sim.entities().singleton(Order.class).digest()).isEqualTo(digest);
            Simulation fresh = games.start();
            fresh.restore(sim.snapshot());
            assertThat(sim.checksum()).isEqualTo(fresh.checksum());
            visited.forEach(sim.edit()::destroy);
        }
    }

    /** A table with rows takes several kilobytes. These flags make the JVM count exactly what is alive. */
    @ParameterizedTest
    @ValueSource(strings = {"emptied", "loaded"})
    void anEmptyTableHoldsNextToNoMemory(String how) throws Exception {
        String bytes = Jvm.current()
                .with("-XX:+UseSerialGC", "-XX:-UseTLAB", "-XX:MarkSweepDeadRatio=0")
                .run(TagsGame.class, how);

        assertThat(Long.parseLong(bytes)).isIn(Range.closed(32L, 600L));
    }

    /** Listing the half million matches would take megabytes. */
    @Test
    void takingTheFirstMatchesAndEditingThemListsNoOthers() throws Exception {
        assertThat(Long.parseLong(Jvm.current().run(TagsGame.class, "take"))).isLessThan(10_000);
    }
}
