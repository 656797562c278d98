package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.CommandApplier;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import java.util.List;

/** Writes whole entities into a view's store, and starts the interpolation of each component that one gains. */
public final class EntityMirror {
    private final Store store;
    private final CommandApplier commands;
    private final List<Interpolator> interpolators;
    // By interpolator: whether the entity that is being changed had its component.
    private final boolean[] covered;

    EntityMirror(World world, List<Interpolator> interpolators) {
        store = world.store();
        commands = world.applier();
        this.interpolators = interpolators;
        covered = new boolean[interpolators.size()];
    }

    /** Creates or changes an entity, so that its replicated components are exactly those of a spawn command. */
    public void put(long entity, FrameRef frames) {
        int location = store.entities().locate(entity);
        for (int i = 0; i < covered.length; i++) {
            covered[i] = location >= 0 && interpolators.get(i).covers(location);
        }
        location = commands.mirror(entity, frames);
        for (int i = 0; i < covered.length; i++) {
            if (!covered[i]) {
                interpolators.get(i).start(store.pageOf(location), Page.rowOf(location));
            }
        }
    }
}
