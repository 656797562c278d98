package dev.mecs.laws.sight;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one view of the {@link Moor} should have and hear, worked out with plain maps from the rules in the guide. */
public final class PlayerModel {
    /** The player of a view that sees everything. */
    static final int ALL_SEEING = -1;

    private static final List<Class<?>> SHARED = List.of(
            Moor.Place.class,
            Moor.Eyes.class,
            Moor.Tower.class,
            Moor.Load.class,
            Moor.Label.class,
            ChildOf.class,
            Owner.class);

    private final Simulation sim;
    private final int player;
    // A restore makes ticks happen again, and a client may still show the first run of one.
    private final Map<Long, List<Map<Entity, List<Object>>>> states = new HashMap<>();
    private final List<Moor.Bang> bangs = new ArrayList<>();
    private final List<Entity> nudged = new ArrayList<>();
    private final Map<RemovalCause, Set<Entity>> removals = new HashMap<>();
    private Set<Entity> had = Set.of();
    private Set<Entity> justDestroyed = Set.of();
    private Set<Entity> placed = Set.of();
    private boolean wasRestored;
    private float horizon = Float.POSITIVE_INFINITY;

    /** Starts at the present state, as a view that joins now does. */
    public PlayerModel(Simulation sim, int player) {
        this.sim = sim;
        this.player = player;
        Arrays.stream(RemovalCause.values()).forEach(cause -> removals.put(cause, new HashSet<>()));
        look();
    }

    public static View.Builder view(Moor.Diary diary) {
        return View.builder(HutRegistry.get()).resource(Moor.Diary.class, diary);
    }

    public void restored() {
        wasRestored = true;
        had = Set.of();
        placed = Set.of();
        justDestroyed = Set.of();
        look();
    }

    /** Follows a tick, after which the budget has let the player see that far at most. */
    public void ticked(float newHorizon) {
        horizon = newHorizon;
        Set<Entity> before = had;
        Set<Entity> placedBefore = placed;
        look();
        Set<Entity> destroyed = new HashSet<>();
        for (Entity entity : before) {
            if (!sim.entities().isAlive(entity)) {
                destroyed.add(entity);
                removals.get(RemovalCause.DESTROYED).add(entity);
            } else if (!had.contains(entity)) {
                removals.get(RemovalCause.OUT_OF_SIGHT).add(entity);
            } else if (placedBefore.contains(entity) && !placed.contains(entity)) {
                removals.get(RemovalCause.REMOVED).add(entity);
            }
        }
        for (Moor.Bang bang : sim.report().sent(Moor.Bang.class)) {
            Entity about = bang.about();
            if (player == ALL_SEEING
                    || had.contains(about)
                    || destroyed.contains(about)
                    || justDestroyed.contains(about)) {
                bangs.add(bang);
            }
        }
        sim.report().sent(Moor.Nudge.class).stream()
                .map(Moor.Nudge::entity)
                .filter(entity -> had.contains(entity) || destroyed.contains(entity))
                .forEach(nudged::add);
        justDestroyed = destroyed;
    }

    private void look() {
        Entities world = sim.entities();
        List<Entity> owned = world.with(Owner.class).stream().filter(this::owns).toList();
        Map<Entity, List<Object>> state = new TreeMap<>();
        for (Entity entity : world.with()) {
            List<Entity> line = lineOf(entity);
            if (player == ALL_SEEING
                    || (line.stream().allMatch(this::isPermitted) && isInSight(line.get(line.size() - 1), owned))) {
                state.put(entity, describe(world, entity, player == ALL_SEEING || owns(entity), true));
            }
        }
        had = new HashSet<>(state.keySet());
        placed = new HashSet<>(world.with(Moor.Place.class));
        state.put(Entity.NONE, List.of(round(world.singleton(Moor.Wind.class).speed(), Moor.COARSE)));
        states.computeIfAbsent(sim.tickNumber(), tick -> new ArrayList<>()).add(state);
    }

    /** The entity and its ancestors. */
    private List<Entity> lineOf(Entity entity) {
        return Stream.iterate(
                        entity,
                        at -> !at.isNone(),
                        at -> sim.entities()
                                .find(at, ChildOf.class)
                                .map(ChildOf::parent)
                                .orElse(Entity.NONE))
                .toList();
    }

    private boolean owns(Entity entity) {
        return player > 0 && sim.entities().find(entity, Owner.class).equals(Optional.of(new Owner(player)));
    }

    private boolean isPermitted(Entity entity) {
        return sim.entities()
                .find(entity, VisibleTo.class)
                .map(mask -> player > 0 && (mask.players() >>> (player - 1) & 1) != 0)
                .orElse(true);
    }

    private boolean isInSight(Entity root, List<Entity> owned) {
        Entities world = sim.entities();
        if (!world.has(root, Moor.Place.class)
                || world.has(root, Moor.Tower.class)
                || world.has(root, Moor.Flare.class)) {
            return true;
        }
        double stretch = had.contains(root) ? 1.1 : 1;
        for (Entity own : owned) {
            if (own.equals(root)
                    || world.find(own, Moor.Eyes.class)
                            .filter(eyes -> sees(own, root, Math.min(eyes.radius(), horizon) * stretch))
                            .isPresent()
                    || world.find(own, Moor.Lamp.class)
                            .filter(lamp -> sees(own, root, Math.min(lamp.radius(), horizon) * stretch))
                            .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private boolean sees(Entity own, Entity root, double reach) {
        Moor.Place target = sim.entities().get(root, Moor.Place.class);
        return lineOf(own).stream()
                .flatMap(at -> sim.entities().find(at, Moor.Place.class).stream())
                .findFirst()
                .map(from -> Math.pow((double) from.x() - target.x(), 2) + Math.pow((double) from.y() - target.y(), 2))
                .filter(square -> Double.isFinite(square) && reach >= 0 && square <= reach * reach)
                .isPresent();
    }

    private static List<Object> describe(Entities entities, Entity entity, boolean withPurse, boolean rounded) {
        List<Object> parts = new ArrayList<>();
        for (Class<?> type : SHARED) {
            entities.find(entity, type).ifPresent(value -> {
                Object shown = rounded ? round(value) : value;
                parts.add(shown instanceof Moor.Label label ? label.text() + Arrays.toString(label.marks()) : shown);
                parts.add(entities.ticksLeft(entity, type));
            });
        }
        if (withPurse) entities.find(entity, Moor.Purse.class).ifPresent(parts::add);
        return parts;
    }

    private static Object round(Object value) {
        if (value instanceof Moor.Place place) {
            return new Moor.Place(round(place.x(), Moor.FINE), round(place.y(), Moor.FINE));
        }
        if (value instanceof Moor.Load load) {
            double steps = load.weight() / Moor.COARSE;
            double weight = Math.abs(steps) < 0x1p50 ? Math.round(steps) * (double) Moor.COARSE : load.weight();
            return new Moor.Load(weight, load.serial(), load.grade(), load.lot(), load.sealed(), load.exact());
        }
        if (value instanceof Moor.Label label) {
            float[] marks = label.marks().clone();
            for (int i = 0; i < marks.length; i++) marks[i] = round(marks[i], Moor.COARSE);
            return new Moor.Label(label.text(), marks);
        }
        return value;
    }

    private static float round(float value, float step) {
        double steps = (double) value / step;
        return Math.abs(steps) < (1 << 23) - 0.5 ? Math.round(steps) * step : value;
    }

    /** The view shows the whole of its tick, and each removal that it was told of had that cause. */
    public void check(View view, Moor.Diary diary) {
        Map<Entity, List<Object>> shown = new TreeMap<>();
        view.entities().with().forEach(entity -> shown.put(entity, describe(view.entities(), entity, true, false)));
        shown.put(
                Entity.NONE, List.of(view.entities().singleton(Moor.Wind.class).speed()));
        List<Map<Entity, List<Object>>> runs = states.get(view.tickNumber());
        if (!runs.contains(shown)) {
            assertThat(shown).containsExactlyEntriesIn(runs.get(runs.size() - 1));
        }
        for (Map.Entry<Entity, RemovalCause> removal : diary.removals) {
            assertWithMessage("%s", removal)
                    .that(isPossible(removal.getKey(), removal.getValue()))
                    .isTrue();
        }
        diary.removals.clear();
    }

    /** An update that covers several ticks may show an entity that left and came back as one that lost a component. */
    private boolean isPossible(Entity entity, RemovalCause cause) {
        return removals.get(cause).contains(entity)
                || (cause == RemovalCause.RESET && wasRestored)
                || (cause == RemovalCause.REMOVED
                        && removals.get(RemovalCause.OUT_OF_SIGHT).contains(entity));
    }

    /** The view, which has caught up, has heard just the messages about what it had. */
    public void checkMessages(Moor.Diary diary) {
        assertThat(diary.bangs).isEqualTo(bangs);
        assertThat(diary.nudged).isEqualTo(nudged);
    }

    /** Fails unless the play so far has tried what the model is for. */
    public void checkEventful() {
        assertThat(bangs).isNotEmpty();
        assertThat(removals.get(RemovalCause.DESTROYED)).isNotEmpty();
        assertThat(removals.get(RemovalCause.OUT_OF_SIGHT)).isNotEmpty();
    }
}
