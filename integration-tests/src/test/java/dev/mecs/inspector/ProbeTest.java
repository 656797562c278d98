package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Refusals;
import dev.mecs.behaviour.Simulations;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProbeTest {
    @RegisterExtension
    final Simulations games = new Simulations(FarmRegistry.get());

    private final Simulation sim = games.start();
    private final Probe probe = Probe.of(sim);

    private List<TypeSchema> types(String... names) {
        return Stream.of(names).map(probe.schema()::type).toList();
    }

    private static Probe.Slice slice(List<Entity> all, int offset, int limit) {
        return new Probe.Slice(
                all.size(), all.stream().skip(offset).limit(limit).toList());
    }

    @Test
    void aSliceIsThatPartOfTheWholeList() {
        SplittableRandom random = new SplittableRandom(5);
        EntityLibrary library = sim.edit();
        List<Entity> known = new ArrayList<>(library.spawnMany(1500, new Farm.Position(0, 0)));
        for (int round = 0; round < 2000; round++) {
            Entity entity = known.get(random.nextInt(known.size()));
            Entity parent = known.get(random.nextInt(8));
            switch (random.nextInt(5)) {
                case 0 -> library.destroy(entity);
                case 1 -> known.add(library.spawn(new Farm.Fence()));
                case 2 -> library.set(entity, new Farm.Fence());
                default -> library.set(entity, new ChildOf(random.nextInt(9) == 0 ? Entity.NONE : parent));
            }
            int offset = random.nextInt(1 + random.nextInt(1700));
            List<Entity> unfenced = library.with(Farm.Position.class).stream()
                    .filter(each -> !library.has(each, Farm.Fence.class))
                    .toList();
            List<Entity> roots = library.with().stream()
                    .filter(each -> library.find(each, ChildOf.class)
                            .map(link -> link.parent().isNone())
                            .orElse(true))
                    .toList();
            assertThat(probe.entities(types("Position"), types("Fence"), offset, 7))
                    .isEqualTo(slice(unfenced, offset, 7));
            assertThat(probe.children(Entity.NONE, offset, 7)).isEqualTo(slice(roots, offset, 7));
            assertThat(probe.children(parent, offset / 50, 7))
                    .isEqualTo(slice(library.children(parent), offset / 50, 7));
            assertThat(probe.hasChildren(parent))
                    .isEqualTo(!library.children(parent).isEmpty());
            assertThat(probe.atIndex(entity.index()).equals(Optional.of(entity)))
                    .isEqualTo(library.isAlive(entity));
        }
        assertThat(probe.atIndex(-1)).isEmpty();
        assertThat(probe.atIndex(Integer.MAX_VALUE)).isEmpty();
        Refusals.assertRefused(sim, IllegalArgumentException.class, () -> probe.children(Entity.NONE, -1, 1), "offset");
    }

    @Test
    void whatIsPendingComesInTheOrderInWhichItIsDue() {
        sim.submit(new Farm.Remind(9, 3));
        sim.submit(new Farm.Remind(4, 1));
        sim.submit(new Farm.Remind(2, 1));
        sim.tick();
        sim.submit(new Farm.Bell(7));
        sim.tick();
        sim.submit(new Farm.Bell(8));

        List<String> all = probe.pending(99).stream()
                .map(pending -> pending.kind() + "+" + pending.delay())
                .toList();
        assertThat(all)
                .containsExactly(
                        "LOOPBACK+1", "SPAWN+1", "INPUT+1", "LOOPBACK+3", "LOOPBACK+8", "LOOPBACK+8", "LOOPBACK+8")
                .inOrder();
        assertThat(probe.pendingCount()).isEqualTo(all.size());
        for (int limit = 0; limit < all.size(); limit++) {
            assertThat(probe.pending(limit)).isEqualTo(probe.pending(99).subList(0, limit));
        }
    }
}
