package dev.mecs.laws.runs;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;
import java.util.List;

/**
 * Issues the commands of a script. Its components have columns of several widths, and its systems show missed marks.
 */
@EcsGame
final class RunsGame {
    @Component
    record Crate(int weight, long serial, byte grade) {}

    @Component
    record Wet(float depth, double since) {}

    @Component
    record Marked() {}

    @Component(toggled = true)
    record Lit(int glow) {}

    @Component
    record Tether(@Relation Entity anchor) {}

    @Component
    record Reading(int value) {}

    @Component
    record Shine(int value) {}

    /** Gives the entities in the order of their rows. */
    @Query
    @With(Crate.class)
    interface Row {
        Entity entity();
    }

    /** Sets a record, removes a class or, with null, destroys. */
    record Edit(Entity entity, Object what) {}

    record Script(List<List<Edit>> byTick) {}

    @EcsSystem
    static void issue(Commands commands, Tick tick, @Resource Script script) {
        for (Edit edit : script.byTick().get((int) tick.number())) {
            if (edit.what() == null) {
                commands.destroy(edit.entity());
            } else if (edit.what() instanceof Class<?> type) {
                commands.remove(edit.entity(), type);
            } else {
                commands.set(edit.entity(), edit.what());
            }
        }
    }

    @EcsSystem
    @Without(Marked.class)
    static void read(ReadingWriter reading, CrateReader crate, WetReader wet) {
        reading.value(crate.weight() + (int) wet.depth());
    }

    @EcsSystem
    static void shine(ShineWriter shine, LitReader lit) {
        shine.value(lit.glow());
    }
}
