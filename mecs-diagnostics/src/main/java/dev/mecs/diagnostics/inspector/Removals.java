package dev.mecs.diagnostics.inspector;

import dev.mecs.diagnostics.json.ValueJson;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Removes components and destroys entities for the inspector's page, and keeps what went so that it can be put back.
 * Only the thread that holds the simulation's lock uses it.
 */
final class Removals {
    private static final int MAX_KEPT = 32;
    private static final int MAX_ENTITIES = 1000;

    private record Part(Entity entity, Value component, OptionalInt ticksLeft) {}

    /** What went with one click. The destroyed entities have their parents before their children. */
    private record Removal(String description, List<Entity> destroyed, List<Part> parts) {
        boolean canBeUndone() {
            return !destroyed.isEmpty() || !parts.isEmpty();
        }
    }

    private final Simulation simulation;
    private final Probe probe;
    /** The latest comes first. */
    private final Deque<Removal> kept = new ArrayDeque<>();
    /** The new handles of entities that were put back, which earlier removals still know by their old ones. */
    private final Map<Entity, Entity> successors = new HashMap<>();

    Removals(Simulation simulation, Probe probe) {
        this.simulation = simulation;
        this.probe = probe;
    }

    /** Gives false if the entity is dead. */
    boolean remove(Entity entity, TypeSchema type) {
        List<Part> parts = probe.find(entity, type).map(value -> part(entity, value)).stream()
                .toList();
        boolean alive = probe.remove(entity, type);
        String description = "Removed " + probe.schema().shortName(type) + " from " + ValueJson.handle(entity) + ".";
        if (!parts.isEmpty()) keep(new Removal(description, List.of(), parts));
        return alive;
    }

    /** Gives false if the entity is dead. */
    boolean destroy(Entity entity) {
        Entities entities = simulation.entities();
        if (!entities.isAlive(entity)) return false;
        List<Entity> tree = new ArrayList<>(List.of(entity));
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < tree.size(); i++) {
            Entity member = tree.get(i);
            probe.components(member).forEach(value -> parts.add(part(member, value)));
            tree.addAll(probe.children(member, 0, MAX_ENTITIES - tree.size()).entities());
        }
        int before = entities.size();
        probe.destroy(entity);
        int others = before - entities.size() - 1;
        String description =
                "Destroyed " + ValueJson.handle(entity) + (others == 0 ? "." : " and " + others + " more.");
        keep(
                others < tree.size()
                        ? new Removal(description, tree, parts)
                        : new Removal(description + " That cannot be undone.", List.of(), List.of()));
        return true;
    }

    private Part part(Entity entity, Value component) {
        return new Part(entity, component, probe.ticksLeft(entity, component.type()));
    }

    private void keep(Removal removal) {
        if (kept.isEmpty()) successors.clear();
        kept.removeIf(earlier -> !earlier.canBeUndone());
        kept.push(removal);
        if (kept.size() > MAX_KEPT) kept.removeLast();
    }

    /** Puts back what went last, and gives the entity that has it now. A removal is tried only once. */
    Entity undo() {
        simulation.edit(); // Throws after a failed tick, before the removal is forgotten.
        kept.removeIf(removal -> !removal.canBeUndone());
        Removal removal = kept.poll();
        if (removal == null) throw new IllegalArgumentException("There is nothing to undo.");
        for (Entity old : removal.destroyed()) {
            Entity copy = probe.spawn(List.of());
            successors.replaceAll((first, latest) -> latest.equals(old) ? copy : latest);
            successors.put(old, copy);
        }
        List<String> refused = new ArrayList<>();
        for (Part part : removal.parts()) {
            TypeSchema type = part.component().type();
            if (!putBack(part)) refused.add(probe.schema().shortName(type));
        }
        if (!refused.isEmpty()) {
            throw new IllegalArgumentException(String.join(", ", refused)
                    + " cannot be put back: its entity is dead or has one again, or it links to a dead entity.");
        }
        return current(removal.destroyed().stream()
                .findFirst()
                .orElseGet(() -> removal.parts().get(0).entity()));
    }

    private boolean putBack(Part part) {
        Entity entity = current(part.entity());
        TypeSchema type = part.component().type();
        if (probe.find(entity, type).isPresent()) return false;
        Value component = new Value(type, withCurrentHandles(part.component().fields()));
        return part.ticksLeft().isPresent()
                ? probe.setFor(entity, component, part.ticksLeft().getAsInt())
                : probe.set(entity, component);
    }

    private Entity current(Entity entity) {
        Entity successor = successors.get(entity);
        // After a restore the same handle can be given out again.
        return successor == null || simulation.entities().isAlive(entity) ? entity : successor;
    }

    private Map<String, Object> withCurrentHandles(Map<?, ?> fields) {
        Map<String, Object> copy = new LinkedHashMap<>();
        fields.forEach((name, value) -> copy.put(name.toString(), withCurrentHandlesIn(value)));
        return copy;
    }

    private Object withCurrentHandlesIn(Object value) {
        if (value instanceof Entity entity) return current(entity);
        if (value instanceof Map<?, ?> fields) return withCurrentHandles(fields);
        return value instanceof List<?> items
                ? items.stream().map(this::withCurrentHandlesIn).toList()
                : value;
    }

    /** Adds the last removal, if there is one. */
    void describe(Map<String, Object> state) {
        Removal last = kept.peek();
        if (last != null) state.put("removal", Map.of("text", last.description(), "undoable", last.canBeUndone()));
    }
}
