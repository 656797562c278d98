package dev.mecs.laws.colony;

import dev.mecs.laws.colony.Colony.Leader;
import dev.mecs.laws.colony.Colony.Target;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Entities and relations as plain maps. It never makes a handle: the caller brings the simulation's. */
final class PlainWorld {
    private final Set<Entity> alive = new TreeSet<>();
    private final Map<Class<?>, Map<Entity, Object>> values = new HashMap<>();
    private final Map<Class<?>, Map<Entity, Object>> lastValues = new HashMap<>();
    private final Map<Timed, Integer> phasesLeft = new HashMap<>();

    private record Timed(Entity entity, Class<?> type) {}

    /** The entity that a component's relation names, or none. */
    static Entity linkOf(Object component) {
        if (component instanceof ChildOf childOf) return childOf.parent();
        if (component instanceof Target target) return target.entity();
        if (component instanceof Leader leader) return leader.entity();
        return Entity.NONE;
    }

    boolean isAlive(Entity entity) {
        return alive.contains(entity);
    }

    boolean has(Entity entity, Class<?> type) {
        return column(type).containsKey(entity);
    }

    /** The component, or null. */
    <C> C get(Entity entity, Class<C> type) {
        return type.cast(column(type).get(entity));
    }

    /** The value that the component had when the entity last lost it. */
    <C> C last(Entity entity, Class<C> type) {
        return type.cast(lastValues.get(type).get(entity));
    }

    /** A copy of every value of one type, by entity index. */
    Map<Entity, Object> all(Class<?> type) {
        return new TreeMap<>(column(type));
    }

    List<Entity> with(Class<?>... types) {
        List<Entity> found = new ArrayList<>(alive);
        for (Class<?> type : types) {
            found.removeIf(entity -> !has(entity, type));
        }
        return found;
    }

    /** For each live entity that is linked to, the holders of those links, by index. */
    Map<Entity, List<Entity>> referrers(Class<?> relation) {
        Map<Entity, List<Entity>> holders = new HashMap<>();
        all(relation)
                .forEach((holder, link) -> holders.computeIfAbsent(linkOf(link), target -> new ArrayList<>())
                        .add(holder));
        holders.keySet().removeIf(target -> !isAlive(target));
        return holders;
    }

    boolean canLink(Object component) {
        return linkOf(component).isNone() || isAlive(linkOf(component));
    }

    void spawn(Entity entity, Object... components) {
        alive.add(entity);
        for (Object component : components) {
            column(component.getClass()).put(entity, component);
        }
    }

    boolean set(Entity entity, Object component) {
        if (!isAlive(entity) || !canLink(component)) return false;
        if (component instanceof ChildOf childOf && lineage(childOf.parent()).contains(entity)) return false;
        column(component.getClass()).put(entity, component);
        phasesLeft.remove(new Timed(entity, component.getClass()));
        return true;
    }

    boolean setFor(Entity entity, Object component, int ticks) {
        if (!set(entity, component)) return false;
        phasesLeft.put(new Timed(entity, component.getClass()), ticks);
        return true;
    }

    /** What a writer does: the component's timer runs on. */
    void write(Entity entity, Object component) {
        column(component.getClass()).put(entity, component);
    }

    int ticksLeft(Entity entity, Class<?> type) {
        return phasesLeft.getOrDefault(new Timed(entity, type), 0);
    }

    void countDown() {
        phasesLeft.replaceAll((timed, left) -> left - 1);
    }

    /** Removes the components that have no phase left, and says how many there were. */
    int expire() {
        List<Timed> over = phasesLeft.keySet().stream()
                .filter(timed -> phasesLeft.get(timed) == 0)
                .toList();
        over.forEach(timed -> remove(timed.entity(), timed.type()));
        return over.size();
    }

    boolean remove(Entity entity, Class<?> type) {
        phasesLeft.remove(new Timed(entity, type));
        Object last = column(type).remove(entity);
        if (last != null) {
            lastValues.computeIfAbsent(type, key -> new HashMap<>()).put(entity, last);
        }
        return isAlive(entity);
    }

    boolean destroy(Entity entity) {
        if (!alive.remove(entity)) return false;
        List.copyOf(values.keySet()).forEach(type -> remove(entity, type));
        holdersOf(new Leader(entity)).forEach(follower -> remove(follower, Leader.class));
        holdersOf(new ChildOf(entity)).forEach(this::destroy);
        return true;
    }

    /** The parent, or none. */
    Entity parentOf(Entity entity) {
        return linkOf(get(entity, ChildOf.class));
    }

    private List<Entity> lineage(Entity entity) {
        List<Entity> lineage = new ArrayList<>();
        for (Entity member = entity; !member.isNone(); member = parentOf(member)) {
            lineage.add(member);
        }
        return lineage;
    }

    private List<Entity> holdersOf(Object link) {
        return column(link.getClass()).entrySet().stream()
                .filter(entry -> entry.getValue().equals(link))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Every value of one type, in no order. */
    Map<Entity, Object> column(Class<?> type) {
        return values.computeIfAbsent(type, key -> new HashMap<>());
    }
}
