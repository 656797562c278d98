package dev.mecs.sample.bench.suite.peers;

import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityCreateContext;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import dev.mecs.sample.bench.suite.work.Running;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;

/**
 * A Fleks world, driven from Java. Kotlin's {@code entity[Type]} and {@code entity += component} are inline functions
 * that find the type's holder and call it. Here each holder is found once, which saves Fleks that step.
 */
public abstract class FleksWorld implements Running {
    protected final World world;
    private final List<FleksLoop> loops = new ArrayList<>();

    protected FleksWorld(int capacity) {
        world = WorldCfgKt.configureWorld(capacity, configuration -> Unit.INSTANCE);
        // A world takes one system of each class, so this one stands for all.
        world.add(new IntervalSystem(EachFrame.INSTANCE, true, world) {
            @Override
            public void onTick() {
                for (int i = 0; i < loops.size(); i++) {
                    loops.get(i).run();
                }
            }
        });
    }

    protected final <T extends Part<T>> ComponentsHolder<T> holder(ComponentType<T> type, T[] slots) {
        ComponentsHolder<T> holder = new ComponentsHolder<>(world, type, slots);
        world.getComponentService().getHoldersBag().set(type.getId(), holder);
        return holder;
    }

    /** Adds a system over the entities that have all these types. */
    protected final Family system(FleksLoop.Body body, ComponentType<?>... types) {
        Family family = world.family(new FamilyDefinition().all(types));
        loops.add(new FleksLoop(family, body));
        return family;
    }

    /** Kotlin's {@code entity += part}. */
    protected static <T extends Part<T>> void add(
            EntityCreateContext context, Entity entity, ComponentsHolder<T> holder, T part) {
        context.getCompMasks().get(entity.getId()).set(part.type().getId());
        holder.set(entity, part);
    }

    /** Kotlin's {@code entity -= Type}. */
    protected static <T extends Part<T>> void remove(
            EntityCreateContext context, Entity entity, ComponentsHolder<T> holder, ComponentType<T> type) {
        context.getCompMasks().get(entity.getId()).clear(type.getId());
        holder.minusAssign(entity);
    }

    /** Makes an entity during set-up. */
    protected final Entity create(List<? extends Part<?>> parts) {
        return world.entity((context, entity) -> {
            context.plusAssign(entity, parts);
            return Unit.INSTANCE;
        });
    }

    @Override
    public void tick() {
        world.update(Workload.SECONDS);
    }
}
