package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.view.Predictor;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link PredictedEntity} for each entity of the predicted world, by id, and brings them up to date after its
 * ticks.
 *
 * <p>Late input moves a spawn or a destroy a few ticks on, perhaps past the present. The view would see the entity go
 * and come again. So for a quarter of a second, what has just ended stays ended, and while input is late what has just
 * begun stays too.
 */
final class PredictedEntities {
    private final PredictionPlan plan;
    private final Predictor.Target view;
    private final CorrectionFinder corrections;
    private final Easing easing;
    private final Map<Long, PredictedEntity> byId = new LinkedHashMap<>();
    private final EntityCopy fresh;
    private final int grace;
    private long lateUntil = -1;

    PredictedEntities(PredictionPlan plan, Predictor.Target view, CorrectionFinder corrections, Easing easing) {
        this.plan = plan;
        this.view = view;
        this.corrections = corrections;
        this.easing = easing;
        fresh = new EntityCopy(plan);
        grace = graceTicks(plan);
    }

    static int graceTicks(PredictionPlan plan) {
        return Math.max(2, plan.game.ticksPerSecond() / 4);
    }

    Collection<PredictedEntity> all() {
        return byId.values();
    }

    @Nullable
    PredictedEntity find(long id) {
        return byId.get(id);
    }

    /** Notes that input was late at this predicted tick. */
    void noteLateInput(long tick) {
        lateUntil = tick + grace;
    }

    /** Takes the earlier values from a world that is about to run the present tick again. */
    void takeEarlier(PredictedWorld source) {
        LongMap members = source.lineage.members;
        for (int place = -1; place < members.size(); place++) {
            long handle = place < 0 ? 0 : members.key(place);
            PredictedEntity entity = byId.get(place < 0 ? 0 : members.value(place));
            if (entity != null && source.shows(handle)) read(source, handle, entity.earlier);
        }
    }

    /**
     * Takes the present values.
     *
     * @param repeated whether the world has run the same tick again, so that any difference is a correction
     * @param dropped gets each entity that is no longer predicted
     */
    void takePresent(PredictedWorld source, boolean repeated, Consumer<PredictedEntity> dropped) {
        long tick = source.world.finishedTick();
        for (PredictedEntity entity : byId.values()) entity.listed = false;
        LongMap members = source.lineage.members;
        take(source, 0, 0, repeated);
        for (int place = 0; place < members.size(); place++) {
            take(source, members.key(place), members.value(place), repeated);
        }
        for (Iterator<PredictedEntity> each = byId.values().iterator(); each.hasNext(); ) {
            PredictedEntity entity = each.next();
            if (entity.listed) continue;
            if (stays(entity, tick)) {
                entity.earlier.copyFrom(entity.present);
            } else {
                if (entity.alive && !entity.outOfSight) explainLoss(entity);
                each.remove();
                dropped.accept(entity);
            }
        }
    }

    private void take(PredictedWorld source, long handle, long id, boolean repeated) {
        long tick = source.world.finishedTick();
        PredictedEntity known = byId.get(id);
        PredictedEntity entity = known != null ? known : new PredictedEntity(plan, id, tick);
        if (known == null) byId.put(id, entity);
        entity.listed = true;
        boolean alive = source.shows(handle) && (known == null || entity.alive || tick > entity.endedAt + grace);
        if (known != null && alive != entity.alive && (repeated || alive)) corrections.lifeDiffers(entity);
        if (alive) {
            read(source, handle, fresh);
            takeFresh(entity, repeated);
        } else if (known == null || entity.alive) {
            entity.endedAt = tick;
        }
        entity.alive = alive;
    }

    private void takeFresh(PredictedEntity entity, boolean repeated) {
        if (entity.alive && repeated) {
            corrections.compare(entity, fresh);
            easing.correct(entity, fresh);
        } else {
            entity.earlier.copyFrom(entity.alive ? entity.present : fresh);
        }
        entity.present.copyFrom(fresh);
    }

    private void read(PredictedWorld source, long handle, EntityCopy copy) {
        copy.read(source.world, handle, view.player());
        copy.replaceEntities(source::idOf);
    }

    private boolean stays(PredictedEntity entity, long tick) {
        return entity.handle == 0
                && Lineage.isSpawned(entity.id)
                && tick <= lateUntil
                && tick <= (entity.alive ? entity.since : entity.endedAt) + grace;
    }

    private void explainLoss(PredictedEntity entity) {
        Store store = view.world().store();
        if (store.entities().locate(entity.handle) < 0) corrections.lifeDiffers(entity);
        else {
            corrections.ownerDiffers(
                    entity, store.firstCell(entity.handle, store.columnSets().values(plan.owner)));
        }
    }

    void clear() {
        byId.clear();
        lateUntil = -1;
    }
}
