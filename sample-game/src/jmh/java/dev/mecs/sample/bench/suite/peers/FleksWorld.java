package dev.mecs.sample.bench.suite.peers;

import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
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
    protected final void system(FleksLoop.Body body, ComponentType<?>... types) {
        loops.add(new FleksLoop(world.family(new FamilyDefinition().all(types)), body));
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
