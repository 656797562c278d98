package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.Value;
import java.util.List;
import java.util.Map;

/**
 * Applies the edits that the inspector's page requests. Each happens between two ticks, and one with an invalid value
 * changes nothing.
 */
final class EditHandler {
    private static final int MAX_PLAYER = 64;

    private final Simulation simulation;
    private final Probe probe;
    private final Removals removals;
    private final boolean replay;

    EditHandler(Simulation simulation, Probe probe, Removals removals, boolean replay) {
        this.removals = removals;
        this.replay = replay;
        this.simulation = simulation;
        this.probe = probe;
    }

    /** Changes only the given fields, since the others may have changed since the page saw them. */
    Object set(Form form) {
        Entity entity = form.entity();
        String label = form.text("type");
        return edit(() -> {
            Value old = probe.find(entity, probe.schema().type(label))
                    .orElseThrow(
                            () -> new IllegalArgumentException("The entity is dead, or has lost its " + label + "."));
            checkLink(probe.setKeepingTimer(entity, FieldParser.fill(old, label, form)));
        });
    }

    Object add(Form form) {
        Entity entity = form.entity();
        Value component = newValue(form.text("type"), form);
        return edit(() -> {
            checkAlive(simulation.entities().isAlive(entity));
            checkLink(probe.set(entity, component));
        });
    }

    Object remove(Form form) {
        return edit(
                () -> checkAlive(removals.remove(form.entity(), probe.schema().type(form.text("type")))));
    }

    Object destroy(Form form) {
        return edit(() -> checkAlive(removals.destroy(form.entity())));
    }

    Object undo(Form form) {
        return simulation.betweenTicks(() -> Map.of("entity", removals.undo()));
    }

    Object spawn(Form form) {
        List<Value> components =
                form.all("type").stream().map(label -> newValue(label, form)).toList();
        return simulation.betweenTicks(() -> Map.of(
                "entity",
                form.all("prefab").isEmpty()
                        ? probe.spawn(components)
                        : probe.spawn(form.prefab(simulation.game()), components)));
    }

    Object submit(Form form) {
        if (replay) throw new IllegalArgumentException("A replay plays only the input that was recorded.");
        int player = FieldParser.integer(form.text("player"), "The player", MAX_PLAYER);
        Value message = newValue(form.text("type"), form);
        return edit(() -> {
            simulation.edit(); // Throws after a failed tick, when the message would never be delivered.
            probe.submit(player, message);
        });
    }

    private Value newValue(String label, Form form) {
        return FieldParser.fill(new Value(probe.schema().type(label), Map.of()), label, form);
    }

    private static void checkLink(boolean accepted) {
        if (!accepted) {
            throw new IllegalArgumentException("That would link to a dead entity, or make this one its own ancestor.");
        }
    }

    private static void checkAlive(boolean alive) {
        if (!alive) {
            throw new IllegalArgumentException("The entity is dead.");
        }
    }

    private Object edit(Runnable change) {
        return simulation.betweenTicks(() -> {
            change.run();
            return Map.of();
        });
    }
}
