package dev.mecs.laws.colony;

import dev.mecs.laws.colony.Colony.Adopt;
import dev.mecs.laws.colony.Colony.Asleep;
import dev.mecs.laws.colony.Colony.Census;
import dev.mecs.laws.colony.Colony.Cry;
import dev.mecs.laws.colony.Colony.Cure;
import dev.mecs.laws.colony.Colony.Depth;
import dev.mecs.laws.colony.Colony.Egg;
import dev.mecs.laws.colony.Colony.Event;
import dev.mecs.laws.colony.Colony.Graveyard;
import dev.mecs.laws.colony.Colony.Gust;
import dev.mecs.laws.colony.Colony.Health;
import dev.mecs.laws.colony.Colony.Hurt;
import dev.mecs.laws.colony.Colony.Kind;
import dev.mecs.laws.colony.Colony.Leader;
import dev.mecs.laws.colony.Colony.Plague;
import dev.mecs.laws.colony.Colony.Poisoned;
import dev.mecs.laws.colony.Colony.Position;
import dev.mecs.laws.colony.Colony.Shield;
import dev.mecs.laws.colony.Colony.Sight;
import dev.mecs.laws.colony.Colony.Speed;
import dev.mecs.laws.colony.Colony.Split;
import dev.mecs.laws.colony.Colony.Target;
import dev.mecs.laws.colony.Colony.Wind;
import dev.mecs.laws.colony.Colony.Winged;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@link Colony} and the rules of a tick, restated over plain maps: one thread, and nothing skipped. */
final class PlainColony {
    /** Tells the model which handles the simulation gave out in the same tick. */
    interface Handles {
        Entity ofEgg(Egg egg);

        Entity ofNextTwin();
    }

    private record Queued(long due, Runnable action) {}

    final PlainWorld world = new PlainWorld();
    final List<Event> events = new ArrayList<>();
    final List<Cry> cries = new ArrayList<>();
    Wind wind = new Wind(1);
    Census census = new Census(0, 0, 0);
    Graveyard graveyard = new Graveyard(0);
    int dropped;
    int expired;

    private final List<Queued> queue = new ArrayList<>();
    private final List<Runnable> input = new ArrayList<>();
    private Map<Class<?>, Map<Entity, Object>> observed = observe();
    private Wind observedWind = new Wind(0);
    private Handles handles;
    private long tick;

    void submit(int player, Object message) {
        input.add(() -> {
            boolean allowed = player == 0
                    || message instanceof Hurt hurt && new Owner(player).equals(world.get(hurt.entity(), Owner.class));
            if (orDrop(allowed)) interpret(player, message);
        });
    }

    void tick(Handles newHandles) {
        handles = newHandles;
        tick++;
        events.clear();
        cries.clear();
        dropped = 0;

        expired = world.expire();
        List<Queued> due = queue.stream().filter(queued -> queued.due() == tick).toList();
        queue.removeIf(queued -> queued.due() == tick);
        due.forEach(queued -> queued.action().run());
        input.forEach(Runnable::run);
        input.clear();
        runObservers();

        // By name, except that a reader waits for the writer. Laying reads @Previous, so it waits for nothing.
        Map<Entity, Object> previousPositions = world.all(Position.class);
        lay();
        steer();
        move();
        look(previousPositions);
        world.with(Depth.class).forEach(entity -> world.write(entity, new Depth(depthOf(entity))));
        poison();
        count();
        die();
        spit();
        world.countDown();
    }

    private void lay() {
        if (tick % 4 != 0) return;
        for (Entity entity : world.with(Health.class)) {
            if ((world.has(entity, Winged.class) || world.has(entity, Leader.class))
                    && health(entity) == Colony.FULL_HEALTH) {
                Egg egg = new Egg(entity, tick);
                after(1, () -> {
                    if (orDrop(world.isAlive(entity))) {
                        Entity shell = handles.ofEgg(egg);
                        Egg yolk = new Egg(entity, -egg.laidAt());
                        world.spawn(shell, egg, new ChildOf(entity), new Depth(0));
                        world.spawn(handles.ofEgg(yolk), yolk, new ChildOf(shell), new Depth(0));
                    }
                });
                after(2, () -> interpret(0, new Hurt(entity, 1)));
            }
        }
    }

    private void steer() {
        for (Entity entity : world.with(Speed.class)) {
            int speed = world.get(entity, Speed.class).x();
            if (world.has(entity, Winged.class)) speed += Integer.signum(wind.force() - speed);
            if (new Position(Colony.WALL).equals(world.get(entity, Position.class))) speed = Math.min(speed, 0);
            world.write(entity, new Speed(speed));
        }
    }

    private void move() {
        for (Entity entity : world.with(Position.class, Speed.class)) {
            int x = world.get(entity, Position.class).x()
                    + world.get(entity, Speed.class).x();
            if (!world.has(entity, Asleep.class)) {
                world.write(entity, new Position(Math.max(0, Math.min(Colony.WALL, x))));
            }
        }
    }

    private void look(Map<Entity, Object> previousPositions) {
        for (Entity entity : world.with(Sight.class, Target.class)) {
            Entity target = world.get(entity, Target.class).entity();
            Position seen = world.get(target, Position.class);
            Position before = (Position) previousPositions.get(target);
            world.write(entity, seen == null ? new Sight(-1, -1) : new Sight(seen.x(), before.x()));
        }
    }

    private int depthOf(Entity entity) {
        Entity parent = world.parentOf(entity);
        return world.has(parent, Depth.class) ? depthOf(parent) + 1 : 0;
    }

    private void poison() {
        if (tick % 3 != 1) return;
        world.with(Health.class, Poisoned.class)
                .forEach(entity -> damage(entity, world.has(entity, Shield.class) ? 1 : 2));
    }

    List<Entity> awake() {
        return world.with(Health.class).stream()
                .filter(entity -> !world.has(entity, Asleep.class))
                .toList();
    }

    private void count() {
        List<Entity> awake = awake();
        int shields = awake.stream()
                .map(entity -> world.get(entity, Shield.class))
                .filter(Objects::nonNull)
                .mapToInt(Shield::charge)
                .sum();
        census = new Census(awake.size(), awake.stream().mapToInt(this::health).sum(), shields);
    }

    private void die() {
        for (Entity entity : world.with(Health.class)) {
            if (health(entity) == 0 && !world.has(entity, ChildOf.class)) after(1, () -> orDrop(world.destroy(entity)));
        }
    }

    private void spit() {
        for (Entity entity : world.with(Poisoned.class, Target.class, Sight.class)) {
            Entity target = world.get(entity, Target.class).entity();
            int sight = world.get(entity, Sight.class).x();
            if (sight <= 0) {
                after(1, () -> orDrop(world.setFor(target, new Poisoned(), 1 + Math.floorMod(target.index(), 3))));
                cries.add(new Cry(entity, sight));
            }
        }
    }

    private void interpret(int player, Object message) {
        if (message instanceof Adopt adopt) {
            boolean adopted = world.set(adopt.child(), new ChildOf(adopt.parent()));
            events.add(new Event(adopted ? Kind.ADOPTED : Kind.REFUSED, adopt.child(), 0));
        } else if (message instanceof Cure cure) {
            cure(cure.entity());
        } else if (message instanceof Gust gust) {
            wind = new Wind(gust.force());
        } else if (message instanceof Hurt hurt) {
            hurt(player, hurt.entity(), hurt.points());
        } else if (message instanceof Plague plague) {
            plague(new Position(plague.x()));
        } else {
            split(((Split) message).entity());
        }
    }

    private void cure(Entity entity) {
        if (orDrop(world.has(entity, Health.class))) {
            world.remove(entity, Poisoned.class);
            world.write(entity, new Health(health(entity) + 1));
        }
    }

    private void hurt(int player, Entity entity, int points) {
        if (orDrop(world.has(entity, Health.class))) {
            damage(entity, points);
            cries.add(new Cry(entity, player));
        }
        if (orDrop(world.has(entity, Shield.class))) {
            int charge = world.get(entity, Shield.class).charge() - 1;
            world.write(entity, new Shield(charge));
            if (charge <= 0) after(1, () -> orDrop(world.remove(entity, Shield.class)));
        }
    }

    private void plague(Position where) {
        for (Entity entity : world.with(Position.class, Health.class)) {
            if (!world.has(entity, Shield.class) && where.equals(world.get(entity, Position.class))) {
                world.setFor(entity, new Poisoned(), world.ticksLeft(entity, Poisoned.class) + 2);
                damage(entity, 1);
            }
        }
    }

    private void split(Entity entity) {
        if (orDrop(world.has(entity, Position.class))) {
            Entity twin = handles.ofNextTwin();
            Position position = world.get(entity, Position.class);
            world.spawn(twin, position, new Health(Colony.FULL_HEALTH), new Leader(entity));
            events.add(new Event(Kind.SPLIT, twin, position.x()));
        }
    }

    private Map<Class<?>, Map<Entity, Object>> observe() {
        return Stream.<Class<?>>of(Asleep.class, Health.class, Leader.class, Poisoned.class)
                .collect(Collectors.toMap(type -> type, world::all));
    }

    private void runObservers() {
        Map<Class<?>, Map<Entity, Object>> before = observed;
        observed = observe();

        for (Entity entity : onlyIn(observed, before, Asleep.class)) {
            events.add(new Event(Kind.FELL_ASLEEP, entity, 0));
        }
        observed.get(Health.class).forEach((entity, health) -> {
            if (!health.equals(before.get(Health.class).getOrDefault(entity, health))) {
                if (health(entity) <= 2) world.setFor(entity, new Asleep(), 4);
                events.add(new Event(Kind.HEALTH_CHANGED, entity, health(entity)));
            }
        });
        for (Entity entity : onlyIn(before, observed, Health.class)) {
            graveyard = new Graveyard(graveyard.graves() + 1);
            events.add(new Event(
                    Kind.DIED, entity, world.last(entity, Health.class).points()));
        }
        for (Entity entity : onlyIn(before, observed, Leader.class)) {
            events.add(new Event(
                    Kind.LOST_LEADER,
                    entity,
                    world.last(entity, Leader.class).entity().index()));
        }
        for (Entity entity : onlyIn(observed, before, Poisoned.class)) {
            if (world.has(entity, Health.class)) {
                after(5, () -> cure(entity));
                events.add(new Event(Kind.POISONED, entity, health(entity)));
            }
        }
        if (!wind.equals(observedWind)) events.add(new Event(Kind.WIND_CHANGED, Entity.NONE, wind.force()));
        observedWind = wind;
    }

    private static List<Entity> onlyIn(
            Map<Class<?>, Map<Entity, Object>> these, Map<Class<?>, Map<Entity, Object>> those, Class<?> type) {
        return these.get(type).keySet().stream()
                .filter(entity -> !those.get(type).containsKey(entity))
                .toList();
    }

    private int health(Entity entity) {
        return world.get(entity, Health.class).points();
    }

    private void damage(Entity entity, int points) {
        world.write(entity, new Health(Math.max(0, health(entity) - points)));
    }

    private void after(int ticks, Runnable action) {
        queue.add(new Queued(tick + ticks, action));
    }

    private boolean orDrop(boolean possible) {
        if (!possible) dropped++;
        return possible;
    }
}
