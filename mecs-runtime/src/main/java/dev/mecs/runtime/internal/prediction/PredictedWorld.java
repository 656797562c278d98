package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.history.History;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.spi.GameDescriptor;
import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The world in which a client runs its game's predicted methods. It keeps no history: each update from the server
 * resets it, and the ticks since are run again. It holds the server's entities under their own handles, and what it
 * spawns under handles that mean nothing outside it.
 */
final class PredictedWorld {
    private static final FrameBuffer NOTHING = new FrameBuffer();

    final World world;
    final Lineage lineage;

    private final PredictionPlan plan;
    private final int player;
    private final Schedule schedule;
    private final WorldCopier copier;
    private final Cleaner.Cleanable memory;
    private final LongList spawned = new LongList();
    private final FrameBuffer accepted = new FrameBuffer();
    private final FrameRef frame = new FrameRef();

    PredictedWorld(
            PredictionPlan plan,
            Map<Class<?>, Object> resources,
            long memoryLimit,
            World view,
            int player,
            @Nullable History confirmed) {
        this.plan = plan;
        this.player = player;
        GameDescriptor game = NotPredicted.narrow(plan);
        Arena arena = new Arena(memoryLimit);
        Schedule.Layout layout = new Schedule.Layout(TypeRegistry.ofPrediction(game), settings(game, resources));
        world = new World(layout.columnSets(), arena);
        memory = arena.freeWith(world);
        world.origins().follow(true);
        schedule = new Schedule(world, layout);
        lineage = new Lineage(plan, player);
        copier = new WorldCopier(plan, view, world, player);
        if (confirmed != null) {
            // What this tick has spawned is no member yet, and has a handle that means nothing in the view.
            Objects.requireNonNull(world.viewpoint())
                    .borrow(confirmed, entity -> (int) entity < 0 || lineage.members.contains(entity));
        }
    }

    static Settings settings(GameDescriptor narrow, Map<Class<?>, Object> resources) {
        return new Settings(1, null, false, false, false, resources, Settings.allMethods(narrow));
    }

    /** Goes back to the server's last tick. The view's store holds that tick. */
    void reset(ConfirmedState state) {
        // In reverse, so that the same spawns get the same indices again, and with those the same order in queries.
        while (spawned.size() > 0) copier.discard(spawned.removeLast());
        copier.copy(state);
        lineage.reset(state.members, state.counters);
        world.setSeeds(Seeds.ZERO.withPredictable(state.predictableSeed));
        world.delayed().clear();
        world.resumeAt(state.tick, state.waiting, NOTHING, NOTHING);
    }

    /** Runs the next tick with the player's input. */
    void tick(FrameBuffer input, Lineage.MessageListener messages) {
        accepted.clear();
        for (int at = 0; at < input.size(); at = frame.end()) {
            // The server drops input for one of the view's own entities, whose handle could mean another entity here.
            if ((int) plan.recipientOf(frame.at(input, at)) >= 0) {
                copier.requireReferenced(frame);
                accepted.append(input, at, frame.end());
            }
        }
        world.inputQueue().repeat(accepted);
        schedule.tick();
        for (int entry = 0; entry < world.origins().spawns().size(); entry++) {
            spawned.add(world.origins().spawns().subject(entry));
        }
        lineage.follow(world.origins(), schedule.sent(), messages);
    }

    /** Whether an entity is alive here, and the player may see it. The singletons always are. */
    boolean shows(long entity) {
        int location = EntityCopy.locate(world, entity);
        ColumnSet visibleTo = world.store().columnSets().values(plan.visibleTo);
        return location >= 0
                && (!visibleTo.isAt(location)
                        || PredictionPlan.allows(world.store().firstCell(entity, visibleTo), player));
    }

    /** What stands for an entity outside this world: its id, the server's handle, or else 0. */
    long idOf(long entity) {
        return lineage.members.contains(entity)
                ? lineage.members.get(entity)
                : (int) entity < 0 || entity < 0 ? 0 : entity;
    }

    void close() {
        copier.close();
        memory.clean();
    }
}
