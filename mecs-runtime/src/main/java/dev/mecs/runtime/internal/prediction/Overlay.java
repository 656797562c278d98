package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.view.Predictor;
import dev.mecs.runtime.internal.view.ProvisionalEntities;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;

/** Writes the {@link PredictedEntities} into a view's store, and puts the server's values back for each delta. */
final class Overlay {
    private final Predictor.Target view;
    private final World world;
    private final ConfirmedState state;
    private final PredictedEntities entities;
    private final ProvisionalEntities provisionals;
    private final ObjLongConsumer<FrameRef> mirror;
    private final LongUnaryOperator handleOf = this::handleOf;
    private final EntityCopy scratch;
    private final FrameRef frame = new FrameRef();
    private boolean isCurrent;
    private boolean coversAny;
    private boolean inDelta;

    Overlay(PredictionPlan plan, Predictor.Target view, ConfirmedState state, PredictedEntities entities) {
        this.view = view;
        this.state = state;
        this.entities = entities;
        world = view.world();
        provisionals = new ProvisionalEntities(world);
        mirror = (spawn, entity) -> view.mirror().put(entity, spawn);
        scratch = new EntityCopy(plan);
    }

    /**
     * A delta's messages may be delivered before the prediction has been run again. They must find all that the delta
     * changed, so until {@link #endDelta} only what the old prediction changed is shown over it.
     */
    void beginDelta() {
        hide();
        inDelta = true;
        for (PredictedEntity entity : entities.all()) entity.base.copyFrom(entity.confirmed);
    }

    void endDelta() {
        hide();
        inDelta = false;
    }

    /** Makes the next {@link #show} write again, since there are new values. */
    void outdate() {
        isCurrent = false;
    }

    /** Puts the server's values back. The provisional entities stay, since no delta touches them. */
    void hide() {
        isCurrent = false;
        if (!coversAny) return;
        coversAny = false;
        for (PredictedEntity entity : entities.all()) {
            if (entity.covers) entity.confirmed.write(world, entity.handle, mirror, 0);
            entity.covers = false;
        }
    }

    /** Writes the predicted values, which are that many ticks ahead of the view's. */
    void show(long ticksAhead) {
        if (isCurrent) return;
        isCurrent = true;
        // All get their handles first, since they may refer to each other.
        for (PredictedEntity entity : entities.all()) place(entity);
        for (PredictedEntity entity : entities.all()) {
            if (!entity.alive) {
                if (entity.covers) world.applier().destroy(entity.handle);
                drop(entity);
            } else if (entity.held) {
                // Its predicted values are old. The row that has stood in for the server's entity takes that one's.
                if (entity.covers) entity.confirmed.write(world, entity.handle, mirror, 0);
            } else if (entity.covers || isAlive(entity.provisional)) {
                if (inDelta && entity.covers) scratch.merge(entity.present, entity.base, entity.confirmed);
                else scratch.copyFrom(entity.present);
                scratch.replaceEntities(handleOf);
                scratch.write(world, entity.shown(), mirror, ticksAhead);
            }
        }
    }

    private void place(PredictedEntity entity) {
        if (entity.covers) return;
        // A delta that removes the entity no longer lists it, but keeps it in the store until its messages have been
        // heard.
        long handle = state.handles.contains(entity.id) ? state.handles.get(entity.id) : entity.handle;
        if (entity.id == 0 || isAlive(handle)) {
            entity.confirmed.read(world, handle, view.player());
            entity.handle = handle;
            entity.covers = true;
            coversAny = true;
            if (isAlive(entity.provisional)) provisionals.rename(entity.provisional, handle);
            entity.provisional = 0;
        } else if (entity.alive && entity.handle == 0 && entity.provisional == 0 && Lineage.isSpawned(entity.id)) {
            entity.provisional = provisionals.create();
        }
    }

    private boolean isAlive(long entity) {
        return world.store().entities().locate(entity) >= 0;
    }

    /** Destroys the entity that stands in for a spawn, if there is one. */
    void drop(PredictedEntity entity) {
        if (entity.provisional != 0) world.applier().destroy(entity.provisional);
        entity.provisional = 0;
    }

    /** The view's handle for an id, or 0 for a spawn that it does not have. */
    long handleOf(long id) {
        PredictedEntity entity = Lineage.isSpawned(id) ? entities.find(id) : null;
        return entity != null ? entity.shown() : Lineage.isSpawned(id) ? state.handles.get(id) : id;
    }

    /** Writes the server's values into the copies that {@code @Confirmed} reads. */
    void fillConfirmed(ColumnSet copy) {
        for (PredictedEntity entity : entities.all()) {
            int location =
                    entity.covers && entity.confirmed.has(copy.type()) ? EntityCopy.locate(world, entity.handle) : -1;
            if (location >= 0 && copy.isAt(location)) {
                entity.confirmed.component(copy.type(), frame);
                copy.initialise(location, frame.buffer().array(), frame.recordStart());
            }
        }
        world.queries().indexes().invalidate(copy);
    }
}
