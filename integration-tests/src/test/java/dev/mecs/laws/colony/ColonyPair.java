package dev.mecs.laws.colony;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.laws.Dice;
import dev.mecs.laws.colony.Colony.Asleep;
import dev.mecs.laws.colony.Colony.Awake;
import dev.mecs.laws.colony.Colony.Census;
import dev.mecs.laws.colony.Colony.Cry;
import dev.mecs.laws.colony.Colony.Depth;
import dev.mecs.laws.colony.Colony.Egg;
import dev.mecs.laws.colony.Colony.Event;
import dev.mecs.laws.colony.Colony.Graveyard;
import dev.mecs.laws.colony.Colony.Health;
import dev.mecs.laws.colony.Colony.Kind;
import dev.mecs.laws.colony.Colony.Leader;
import dev.mecs.laws.colony.Colony.Poisoned;
import dev.mecs.laws.colony.Colony.Position;
import dev.mecs.laws.colony.Colony.Shield;
import dev.mecs.laws.colony.Colony.Sight;
import dev.mecs.laws.colony.Colony.Speed;
import dev.mecs.laws.colony.Colony.Target;
import dev.mecs.laws.colony.Colony.Wind;
import dev.mecs.laws.colony.Colony.Winged;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A simulation of {@link Colony} beside its plain model. Each call goes to both, and their answers must agree. */
final class ColonyPair implements AutoCloseable {
    static final List<Class<?>> RELATIONS = List.of(ChildOf.class, Target.class, Leader.class);
    static final List<Class<?>> COMPONENTS = List.of(
            Health.class,
            Shield.class,
            Position.class,
            Speed.class,
            Sight.class,
            Depth.class,
            Egg.class,
            Asleep.class,
            Poisoned.class,
            Winged.class,
            Owner.class,
            ChildOf.class,
            Target.class,
            Leader.class);

    private Simulation sim;
    private final PlainColony model = new PlainColony();
    private final Set<Entity> issued = new HashSet<>();
    private int standIns;

    ColonyPair(boolean executeAll) {
        sim = Simulation.builder(ColonyRegistry.get())
                .executeAllSystems(executeAll)
                .build();
    }

    List<Entity> alive() {
        return model.world.with();
    }

    TickReport report() {
        return sim.report();
    }

    /** The new entities, or none if a link among the components is refused. */
    List<Entity> spawn(int count, Object... components) {
        Supplier<List<Entity>> spawn = () ->
                count == 1 ? List.of(sim.edit().spawn(components)) : sim.edit().spawnMany(count, components);
        if (!Arrays.stream(components).allMatch(model.world::canLink)) {
            assertThrows(IllegalArgumentException.class, spawn::get);
            return List.of();
        }
        List<Entity> spawned = spawn.get();
        assertThat(spawned).hasSize(count);
        spawned.forEach(entity -> model.world.spawn(fresh(entity), components));
        return spawned;
    }

    /** A prefab as plain lists. Each has an {@link Egg} of its own, by which its entity is found. */
    record Tree(Egg mark, List<Object> components, List<Tree> children) {
        Prefab toPrefab() {
            Prefab prefab = Prefab.of(components.toArray()).with(mark);
            for (Tree child : children) prefab = prefab.child(child.toPrefab());
            return prefab;
        }

        Stream<Object> allComponents() {
            return Stream.concat(components.stream(), children.stream().flatMap(Tree::allComponents));
        }
    }

    /** The new entities, or none if a link anywhere in the tree is refused. */
    List<Entity> spawn(Tree tree, Object[] overrides) {
        Map<Class<?>, Object> root = new HashMap<>();
        Stream.concat(tree.components().stream(), Stream.of(overrides))
                .forEach(part -> root.put(part.getClass(), part));
        Tree overridden = new Tree(tree.mark(), List.copyOf(root.values()), tree.children());
        List<Entity> spawned = new ArrayList<>();
        if (overridden.allComponents().allMatch(model.world::canLink)) {
            note(overridden, sim.edit().spawn(tree.toPrefab(), overrides), spawned);
        } else {
            assertThrows(IllegalArgumentException.class, () -> sim.edit().spawn(tree.toPrefab(), overrides));
        }
        return spawned;
    }

    private void note(Tree tree, Entity entity, List<Entity> spawned) {
        spawned.add(fresh(entity));
        model.world.spawn(entity, tree.components().toArray());
        model.world.set(entity, tree.mark());
        for (Tree child : tree.children()) {
            Entity handle = sim.entities().children(entity).stream()
                    .filter(found -> sim.entities().get(found, Egg.class).equals(child.mark()))
                    .findAny()
                    .orElseThrow();
            note(child, handle, spawned);
            model.world.set(handle, new ChildOf(entity));
        }
    }

    void set(Entity entity, Object component) {
        assertWithMessage("set(%s, %s)", entity, component)
                .that(sim.edit().set(entity, component))
                .isEqualTo(model.world.set(entity, component));
    }

    void setFor(Entity entity, Object component, int ticks) {
        assertWithMessage("setFor(%s, %s, %s)", entity, component, ticks)
                .that(sim.edit().setFor(entity, component, ticks))
                .isEqualTo(model.world.setFor(entity, component, ticks));
    }

    /** How many components the last tick took away because their time was up. */
    int expired() {
        return model.expired;
    }

    void remove(Entity entity, Class<?> type) {
        assertWithMessage("remove(%s, %s)", entity, type)
                .that(sim.edit().remove(entity, type))
                .isEqualTo(model.world.remove(entity, type));
    }

    void destroy(Entity entity) {
        assertWithMessage("destroy(%s)", entity)
                .that(sim.edit().destroy(entity))
                .isEqualTo(model.world.destroy(entity));
    }

    void setWind(Wind wind) {
        sim.edit().setSingleton(wind);
        model.wind = wind;
    }

    void submit(int player, Object message) {
        sim.submit(player, message);
        model.submit(player, message);
    }

    void tick() {
        sim.tick();
        model.tick(handlesOfLastTick());
        assertWithMessage("events")
                .that(report().sent(Event.class))
                .containsExactlyElementsIn(model.events)
                .inOrder();
        assertWithMessage("cries").that(tally(report().sent(Cry.class))).isEqualTo(tally(model.cries));
        assertWithMessage("dropped").that(report().dropped()).isEqualTo(model.dropped);
    }

    /**
     * Goes on in another simulation, or in this one after some ticks that a restore undoes. The model stays as it is.
     */
    void travel(Dice dice) {
        Snapshot snapshot = dice.oneIn(3) ? SnapshotEditor.of(sim.snapshot()).toSnapshot() : sim.snapshot();
        if (dice.oneIn(2)) {
            sim.close();
            sim = Simulation.builder(ColonyRegistry.get())
                    .executeAllSystems(dice.oneIn(2))
                    .threads(1 + dice.below(3))
                    .build();
        }
        sim.advance(dice.below(5));
        sim.restore(snapshot);
    }

    void assertSameState() {
        Entities entities = sim.entities();
        List<Entity> alive = alive();
        assertWithMessage("entities").that(entities.with()).isEqualTo(alive);
        assertThat(entities.size()).isEqualTo(alive.size());
        assertThat(issued.stream()
                        .filter(entity -> entities.isAlive(entity) != model.world.isAlive(entity))
                        .toList())
                .isEmpty();

        for (Class<?> type : COMPONENTS) {
            Map<Entity, Object> values = new HashMap<>();
            entities.with(type).forEach(entity -> values.put(entity, entities.get(entity, type)));
            assertWithMessage(type.getSimpleName()).that(values).isEqualTo(model.world.column(type));
            assertWithMessage("entities with the wrong time left of %s", type.getSimpleName())
                    .that(alive.stream()
                            .filter(entity -> entities.ticksLeft(entity, type) != model.world.ticksLeft(entity, type))
                            .toList())
                    .isEmpty();
        }
        for (Class<?> relation : RELATIONS) {
            assertWithMessage("referrers by %s", relation.getSimpleName())
                    .that(nonEmpty(entity -> entities.referrers(entity, relation)))
                    .isEqualTo(model.world.referrers(relation));
        }
        assertWithMessage("children")
                .that(nonEmpty(entities::children))
                .isEqualTo(model.world.referrers(ChildOf.class));

        assertThat(entities.singleton(Wind.class)).isEqualTo(model.wind);
        assertThat(entities.singleton(Census.class)).isEqualTo(model.census);
        assertThat(entities.singleton(Graveyard.class)).isEqualTo(model.graveyard);

        List<Entity> awake = new ArrayList<>();
        entities.query(Awake.class).forEach(one -> awake.add(one.entity()));
        Collections.sort(awake);
        assertWithMessage("query").that(awake).isEqualTo(model.awake());
    }

    @Override
    public void close() {
        sim.close();
    }

    private PlainColony.Handles handlesOfLastTick() {
        Map<Egg, Entity> eggs = new HashMap<>();
        sim.entities().with(Egg.class).forEach(entity -> eggs.put(sim.entities().get(entity, Egg.class), entity));
        Iterator<Event> splits = report().sent(Event.class).stream()
                .filter(event -> event.kind() == Kind.SPLIT)
                .iterator();
        return new PlainColony.Handles() {
            @Override
            public Entity ofEgg(Egg egg) {
                // An egg that died in the tick of its birth never showed its handle. The stand-in must die as well.
                return eggs.containsKey(egg) ? fresh(eggs.get(egg)) : Entity.fromBits(--standIns);
            }

            @Override
            public Entity ofNextTwin() {
                assertWithMessage("the simulation split too")
                        .that(splits.hasNext())
                        .isTrue();
                return fresh(splits.next().entity());
            }
        };
    }

    private Entity fresh(Entity entity) {
        assertWithMessage("%s is a new handle", entity).that(issued.add(entity)).isTrue();
        return entity;
    }

    private Map<Entity, List<Entity>> nonEmpty(Function<Entity, List<Entity>> lookup) {
        Map<Entity, List<Entity>> found = new HashMap<>();
        for (Entity entity : issued) {
            List<Entity> holders = lookup.apply(entity);
            if (!holders.isEmpty()) found.put(entity, holders);
        }
        return found;
    }

    private static Map<Cry, Long> tally(List<Cry> cries) {
        return cries.stream().collect(Collectors.groupingBy(cry -> cry, Collectors.counting()));
    }
}
