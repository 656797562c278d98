package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Passes each call to the present world, so that a host may keep this over a reload, which replaces the world. */
public class ForwardingEntities implements Entities {
    private final Supplier<? extends Entities> present;

    public ForwardingEntities(Supplier<? extends Entities> present) {
        this.present = present;
    }

    @Override
    public int size() {
        return present.get().size();
    }

    @Override
    public boolean isAlive(Entity entity) {
        return present.get().isAlive(entity);
    }

    @Override
    public boolean has(Entity entity, Class<?> component) {
        return present.get().has(entity, component);
    }

    @Override
    public <C> C get(Entity entity, Class<C> component) {
        return present.get().get(entity, component);
    }

    @Override
    public <C> Optional<C> find(Entity entity, Class<C> component) {
        return present.get().find(entity, component);
    }

    @Override
    public int ticksLeft(Entity entity, Class<?> component) {
        return present.get().ticksLeft(entity, component);
    }

    @Override
    public <C> C singleton(Class<C> component) {
        return present.get().singleton(component);
    }

    @Override
    public <Q> EntityQuery<Q> query(Class<Q> query) {
        return present.get().query(query);
    }

    @Override
    public List<Entity> with(Class<?>... components) {
        return present.get().with(components);
    }

    @Override
    public List<Entity> children(Entity parent) {
        return present.get().children(parent);
    }

    @Override
    public List<Entity> referrers(Entity target, Class<?> component) {
        return present.get().referrers(target, component);
    }
}
