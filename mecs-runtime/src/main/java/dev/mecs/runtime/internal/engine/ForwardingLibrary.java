package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.internal.query.ForwardingEntities;
import java.util.List;
import java.util.function.Supplier;

/** Like {@link ForwardingEntities}, with the host's edits. */
final class ForwardingLibrary extends ForwardingEntities implements EntityLibrary {
    private final Supplier<EntityLibrary> library;

    ForwardingLibrary(Supplier<EntityLibrary> library) {
        super(library);
        this.library = library;
    }

    @Override
    public Entity spawn(Object... components) {
        return library.get().spawn(components);
    }

    @Override
    public Entity spawn(Prefab prefab, Object... overrides) {
        return library.get().spawn(prefab, overrides);
    }

    @Override
    public List<Entity> spawnMany(int count, Object... components) {
        return library.get().spawnMany(count, components);
    }

    @Override
    public void setSingleton(Object component) {
        library.get().setSingleton(component);
    }

    @Override
    public boolean destroy(Entity entity) {
        return library.get().destroy(entity);
    }

    @Override
    public boolean set(Entity entity, Object component) {
        return library.get().set(entity, component);
    }

    @Override
    public boolean setFor(Entity entity, Object component, int ticks) {
        return library.get().setFor(entity, component, ticks);
    }

    @Override
    public boolean remove(Entity entity, Class<?> component) {
        return library.get().remove(entity, component);
    }
}
