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
 * <p>Late input moves a spawn or a destroy some ticks on, perhaps past the present, and a fallback runs no ticks at
 * all. The view would see such an entity go and come again. So both {@linkplain PredictedEntity#held hold} each guess.
 */
final class PredictedEntities {
    private final PredictionPlan plan;
    private final Predictor.Target view;
    private final CorrectionFinder corrections;
    private final Easing easing;
    private final Map<Long, PredictedEntity> byId = new LinkedHashMap<>();
    private final EntityCopy fresh;
    private final Consumer<GuessDeadline> setDeadline;

    PredictedEntities(
            PredictionPlan plan,
            Predictor.Target view,
            CorrectionFinder corrections,
            Easing easing,
            Consumer<GuessDeadline> setDeadline) {
        this.plan = plan;
        this.view = view;
        this.corrections = corrections;
        this.easing = easing;
        fresh = new EntityCopy(plan);
        this.setDeadline = setDeadline;
    }

    Collection<PredictedEntity> all() {
        return byId.values();
    }

    @Nullable
    PredictedEntity find(long id) {
        return byId.get(id);
    }

    /** Holds the guesses, since the next run may be without them. */
    void holdGuesses() {
        for (PredictedEntity entity : byId.values()) entity.held |= entity.isGuess();
    }

    /** Forgets all but the guesses, which it holds. The view's store has the confirmed values. */
    void fallBack() {
        byId.values().removeIf(entity -> !entity.isGuess());
        holdGuesses();
    }

    /**
     * Forgets the server's handles, which may mean other entities after a restore. Only a spawn is known without one.
     */
    void forgetHandles() {
        byId.keySet().removeIf(id -> !Lineage.isSpawned(id));
        for (PredictedEntity entity : byId.values()) entity.handle = 0;
    }

    /** Takes over the guesses that were held when the view was reloaded. Their entities have kept their handles. */
    void takeOver(PredictedEntities earlier) {
        for (PredictedEntity old : earlier.all()) {
            PredictedEntity entity = new PredictedEntity(plan, old.id);
            entity.alive = old.alive;
            entity.handle = old.handle;
            entity.provisional = old.provisional;
            entity.held = true;
            entity.deadline.takeOver(old.deadline);
            byId.put(entity.id, entity);
        }
    }

    /** Takes in a delta, and lets go of each held guess that it settles. {@code dropped} gets those. */
    void follow(ConfirmedState state, boolean inputIsLate, Consumer<PredictedEntity> dropped) {
        for (Iterator<PredictedEntity> each = byId.values().iterator(); each.hasNext(); ) {
            PredictedEntity entity = each.next();
            entity.deadline.follow(state, inputIsLate);
            boolean cameAndWent = entity.provisional != 0
                    && Lineage.isIssued(entity.id, state.counters)
                    && !state.isMember(entity.id);
            if (entity.held && (!entity.isGuess() || cameAndWent || entity.deadline.ticksOverdue() > 0)) {
                each.remove();
                dropped.accept(entity);
            }
        }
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
        for (PredictedEntity entity : byId.values()) entity.listed = false;
        LongMap members = source.lineage.members;
        take(source, 0, 0, repeated);
        for (int place = 0; place < members.size(); place++) {
            take(source, members.key(place), members.value(place), repeated);
        }
        for (Iterator<PredictedEntity> each = byId.values().iterator(); each.hasNext(); ) {
            PredictedEntity entity = each.next();
            if (entity.listed || entity.held) continue;
            if (entity.alive && !entity.outOfSight) explainLoss(entity);
            each.remove();
            dropped.accept(entity);
        }
    }

    private void take(PredictedWorld source, long handle, long id, boolean repeated) {
        long tick = source.world.finishedTick();
        PredictedEntity known = byId.get(id);
        PredictedEntity entity = known != null ? known : new PredictedEntity(plan, id);
        if (known == null) byId.put(id, entity);
        entity.listed = true;
        boolean alive = source.shows(handle);
        if (alive && known != null && staysEnded(entity, tick)) return;
        boolean compared = repeated && !entity.held;
        if (known != null && alive != entity.alive && (compared || alive)) corrections.lifeDiffers(entity);
        if (alive) {
            read(source, handle, fresh);
            takeFresh(entity, compared);
            entity.ofAnotherPlayer = isAnotherPlayers(source.world.store(), handle, id);
        } else if (known == null || entity.alive || entity.held) {
            entity.endedAt = tick;
        }
        entity.alive = alive;
        entity.held = false;
        setDeadline.accept(entity.deadline);
    }

    private boolean isAnotherPlayers(Store store, long handle, long id) {
        if (Lineage.isSpawned(id)) return false;
        boolean owned = false;
        for (long at = handle; at != 0; at = store.parentOf(at)) {
            long owner = store.firstCell(at, store.columnSets().values(plan.owner));
            if (owner == view.player()) return false;
            owned |= owner != 0;
        }
        return owned;
    }

    /** Whether it is held, or has only just ended. A slightly different run may end it a tick later. */
    private boolean staysEnded(PredictedEntity entity, long tick) {
        return !entity.alive && (entity.held || tick <= entity.endedAt + plan.graceTicks());
    }

    private void takeFresh(PredictedEntity entity, boolean repeated) {
        if (entity.alive && repeated) {
            corrections.compare(entity, fresh);
            easing.correct(entity, fresh);
        } else {
            entity.earlier.copyFrom(entity.alive && !entity.held ? entity.present : fresh);
        }
        entity.present.copyFrom(fresh);
    }

    private void read(PredictedWorld source, long handle, EntityCopy copy) {
        copy.read(source.world, handle, view.player());
        copy.replaceEntities(source::idOf);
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
    }
}
