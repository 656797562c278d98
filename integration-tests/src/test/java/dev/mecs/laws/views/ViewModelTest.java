package dev.mecs.laws.views;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import dev.mecs.laws.Dice;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views that update at random moments always equal what their player may see, worked out with plain maps. */
class ViewModelTest {
    private static final List<Class<?>> SHARED = List.of(
            Fog.Spot.class,
            Fog.Drift.class,
            Fog.Flag.class,
            Fog.Name.class,
            Fog.Follows.class,
            Fog.Glow.class,
            Fog.Dazed.class,
            Fog.Hunts.class,
            ChildOf.class,
            Owner.class);
    private static final List<Class<?>> ALL = Stream.concat(
                    SHARED.stream(),
                    Stream.of(Fog.Hand.class, Fog.Trump.class, Fog.Secret.class, Fog.Suspect.class, VisibleTo.class))
            .toList();

    private record Watcher(View view, Fog.Canvas canvas, boolean seesAll) {}

    private final List<Watcher> watchers = new ArrayList<>();
    private final List<Entity> known = new ArrayList<>(List.of(Entity.NONE));
    private Simulation sim;
    private Dice dice;
    private Snapshot saved;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void aViewIsWhatItsPlayerMaySee(long seed) {
        dice = new Dice(seed);
        try (Simulation built = Simulation.builder(FogRegistry.get()).build()) {
            sim = built;
            saved = sim.snapshot();
            // Some games are large, so that pages fill and unread deltas merge.
            int crowd = seed % 4 == 0 ? 1500 : 0;
            known.addAll(sim.edit().spawnMany(crowd, new Fog.Spot(0, 0), new Fog.Drift(1), new Fog.Glow(0)));
            for (int move = 0; move < (crowd > 0 ? 40 : 300); move++) {
                play();
                for (Watcher watcher : watchers) {
                    if (dice.oneIn(3)) check(watcher);
                }
            }
            assertThat(watchers).isNotEmpty();
            watchers.forEach(this::check);
        } finally {
            watchers.forEach(watcher -> watcher.view().close());
        }
    }

    private void play() {
        for (int edits = dice.below(8); edits > 0; edits--) {
            edit();
        }
        if (watchers.size() < 2 || (watchers.size() < 5 && dice.oneIn(10))) {
            Fog.Canvas canvas = new Fog.Canvas();
            View.Builder builder = View.builder(EyeRegistry.get()).resource(Fog.Canvas.class, canvas);
            int kind = dice.below(5);
            View view = kind == 0 ? builder.watch(sim) : kind == 1 ? builder.watchAll(sim) : builder.join(sim);
            watchers.add(new Watcher(view, canvas, kind == 1));
        } else if (dice.oneIn(20)) {
            watchers.remove(dice.below(watchers.size())).view().close();
        }
        switch (dice.below(16)) {
            case 0 -> sim.restore(saved);
            case 1 -> saved = sim.betweenTicks(sim::snapshot);
            case 2 -> sim.advance(40);
            default -> sim.tick();
        }
    }

    private void edit() {
        Entity entity =
                known.get(dice.oneIn(5) ? dice.below(known.size()) : Math.max(0, known.size() - 1 - dice.below(12)));
        switch (dice.below(14)) {
            case 10, 11 -> {
                if (sim.entities().isAlive(entity)) {
                    known.add(sim.edit().spawn(new Fog.Spot(0, 2), new ChildOf(entity)));
                }
            }
            case 0, 1 ->
                known.add(sim.edit().spawn(new Fog.Spot(dice.below(3), 1), new Owner(dice.below(4)), new Fog.Hand(1)));
            case 2 -> sim.edit().destroy(entity);
            case 3 -> sim.edit().remove(entity, dice.pick(ALL));
            case 12, 13 -> toggle(entity);
            case 4 ->
                sim.edit().setSingleton(dice.oneIn(2) ? new Fog.Score(dice.below(3)) : new Fog.Deck(dice.below(9)));
            case 5, 6 -> sim.edit().setFor(entity, component(), 1 + dice.below(60));
            default -> sim.edit().set(entity, component());
        }
    }

    private void toggle(Entity entity) {
        int small = dice.below(4);
        Object component = dice.pick(List.of(
                new Fog.Glow(small),
                new Fog.Dazed(),
                new Fog.Hunts(known.get(Math.max(0, known.size() - 1 - small))),
                new Fog.Trump((byte) small),
                new Fog.Suspect(small)));
        if (dice.oneIn(2)) sim.edit().remove(entity, component.getClass());
        if (dice.oneIn(3)) {
            sim.edit().setFor(entity, component, 1 + dice.below(9));
        } else if (dice.oneIn(2)) {
            sim.edit().set(entity, component);
        }
    }

    private Object component() {
        int small = dice.below(4);
        Entity other = known.get(Math.max(0, known.size() - 1 - dice.below(12)));
        return dice.pick(List.of(
                new Fog.Spot(small == 3 ? Float.NaN : small, small),
                new Fog.Drift(small),
                new Fog.Flag(),
                new Fog.Name("é".repeat(small)),
                new Fog.Follows(other),
                new ChildOf(other),
                new Owner(small),
                new VisibleTo(dice.below(8)),
                new Fog.Hand(small),
                new Fog.Secret(small)));
    }

    private void check(Watcher watcher) {
        View view = watcher.view();
        watcher.canvas().drawn.clear();
        watcher.canvas().lit.clear();
        // A long frame, so that blending has caught up with the last tick.
        view.update(1000);
        Entities seen = view.entities();
        Map<Entity, Set<Object>> expected = visibleTo(view.player(), watcher.seesAll());
        Map<Entity, Set<Object>> actual = new TreeMap<>();
        seen.with().stream()
                .filter(entity -> entity.index() >= 0)
                .forEach(entity -> actual.put(entity, components(seen, entity, ALL)));

        assertThat(view.tickNumber()).isEqualTo(sim.tickNumber());
        assertThat(actual).isEqualTo(expected);
        actual.keySet()
                .forEach(entity -> ALL.forEach(type -> {
                    int left = seen.has(entity, type) ? sim.entities().ticksLeft(entity, type) : 0;
                    if (seen.ticksLeft(entity, type) != left) {
                        fail(entity + " should have " + left + " ticks left of " + type);
                    }
                }));
        assertThat(seen.singleton(Fog.Score.class)).isEqualTo(sim.entities().singleton(Fog.Score.class));
        assertThat(seen.singleton(Fog.Deck.class)).isEqualTo(new Fog.Deck(0));
        for (Entity entity : known.subList(Math.max(0, known.size() - 30), known.size())) {
            for (Class<?> link : List.of(ChildOf.class, Fog.Follows.class, Fog.Hunts.class)) {
                List<Entity> holders = sim.entities().referrers(entity, link).stream()
                        .filter(holder -> expected.containsKey(holder) && expected.containsKey(entity))
                        .toList();
                assertThat(seen.referrers(entity, link)).isEqualTo(holders);
            }
        }
        Map<Entity, Fog.Glow> glows = new HashMap<>();
        seen.with(Fog.Glow.class).forEach(entity -> glows.put(entity, seen.get(entity, Fog.Glow.class)));
        assertThat(watcher.canvas().lit).isEqualTo(glows);
        assertThat(seen.with(Fog.Halo.class)).containsExactlyElementsIn(glows.keySet());
        Map<Entity, Fog.Spot> spots = new HashMap<>();
        seen.with(Fog.Spot.class).forEach(entity -> spots.put(entity, seen.get(entity, Fog.Spot.class)));
        assertThat(watcher.canvas().drawn).isEqualTo(spots);
        assertThat(seen.with(Fog.Shadow.class).stream()
                        .map(shadow -> seen.get(shadow, Fog.Shadow.class).of()))
                .containsExactlyElementsIn(spots.keySet());
    }

    private Map<Entity, Set<Object>> visibleTo(int player, boolean seesAll) {
        Entities all = sim.entities();
        Map<Entity, Set<Object>> visible = new TreeMap<>();
        for (Entity entity : all.with()) {
            if (seesAll || isVisible(entity, player)) {
                Set<Object> components = components(all, entity, SHARED);
                if (seesAll || (player > 0 && components.contains(new Owner(player)))) {
                    all.find(entity, Fog.Hand.class).ifPresent(components::add);
                    all.find(entity, Fog.Trump.class).ifPresent(components::add);
                }
                visible.put(entity, components);
            }
        }
        return visible;
    }

    private boolean isVisible(Entity entity, int player) {
        Entities all = sim.entities();
        return all.find(entity, VisibleTo.class)
                        .map(mask -> player > 0 && (mask.players() & 1L << (player - 1)) != 0)
                        .orElse(true)
                && all.find(entity, ChildOf.class)
                        .map(link -> link.parent().isNone() || isVisible(link.parent(), player))
                        .orElse(true);
    }

    private static Set<Object> components(Entities entities, Entity entity, List<Class<?>> types) {
        return types.stream()
                .flatMap(type -> entities.find(entity, type).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
