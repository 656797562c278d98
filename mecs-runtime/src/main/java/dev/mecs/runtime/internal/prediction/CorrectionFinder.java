package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what was predicted for a tick with what a new run predicts for the same tick. Of the differences in one run
 * it keeps the one whose component is written first, since the others most likely follow from that.
 *
 * <p>It passes over other players' entities. Their input is not known in time, so they differ in nearly every update,
 * and would hide the corrections that have a cause worth finding.
 */
final class CorrectionFinder {
    /** An entity that came or went explains any other difference. */
    private static final int ENTITY_RANK = -1;

    private final PredictionPlan plan;
    private final PredictionStatistics statistics;
    private final Map<Class<?>, String> writers = new HashMap<>();
    // The components to compare: first those that no system writes, and then in the order of their writers.
    private final int[] types;
    private final FrameRef before = new FrameRef();
    private final FrameRef after = new FrameRef();
    private Prediction.@Nullable Correction found;
    private int foundRank = Integer.MAX_VALUE;
    private long tick;

    CorrectionFinder(PredictionPlan plan, PredictionStatistics statistics) {
        this.plan = plan;
        this.statistics = statistics;
        List<Class<?>> written = new ArrayList<>();
        for (GameRegistry.Method method : plan.game.describeMethods()) {
            if (method.kind() != GameRegistry.Method.Kind.SYSTEM) continue;
            written.addAll(method.writes());
            method.writes().forEach(type -> writers.put(type, method.system()));
        }
        types = IntStream.range(0, plan.typeCount())
                .filter(type -> plan.isSent(type, true) && (plan.predicted.get(type) || plan.filtered.get(type)))
                .boxed()
                .sorted(Comparator.comparingInt(
                        type -> written.indexOf(plan.registry.factory(type).type())))
                .mapToInt(type -> type)
                .toArray();
    }

    /** Starts on the run from that confirmed tick. */
    void begin(long confirmedTick) {
        tick = confirmedTick;
        found = null;
        foundRank = Integer.MAX_VALUE;
    }

    void compare(PredictedEntity entity, EntityCopy corrected) {
        if (entity.ofAnotherPlayer) return;
        for (int rank = 0; rank < Math.min(foundRank, types.length); rank++) {
            int type = types[rank];
            RecordFactory<?> factory = plan.registry.factory(type);
            boolean had = entity.present.has(type);
            if (had != corrected.has(type)) {
                note(
                        rank,
                        entity,
                        factory.name(),
                        writerOf(factory),
                        had ? "present" : "absent",
                        had ? "absent" : "present");
            } else if (plan.predicted.get(type) && !entity.present.sameAs(corrected, type)) {
                entity.present.component(type, before);
                corrected.component(type, after);
                noteValue(rank, entity, factory);
            }
        }
    }

    private void noteValue(int rank, PredictedEntity entity, RecordFactory<?> factory) {
        Layout layout = plan.registry.schemaCodec().layout(before.type());
        Map<String, ?> predicted = layout.read(before).fields();
        Map<String, ?> corrected = layout.read(after).fields();
        predicted.keySet().stream()
                .filter(field -> !Objects.equals(predicted.get(field), corrected.get(field)))
                .findFirst()
                .ifPresent(field -> note(
                        rank,
                        entity,
                        factory.name() + "." + field,
                        writerOf(factory),
                        predicted.get(field),
                        corrected.get(field)));
    }

    private String writerOf(RecordFactory<?> factory) {
        return writers.getOrDefault(factory.type(), "");
    }

    /** Notes that an entity which was predicted to be alive is not, or the other way round. */
    void lifeDiffers(PredictedEntity entity) {
        if (!entity.ofAnotherPlayer) note(ENTITY_RANK, entity, "alive", "", entity.alive, !entity.alive);
    }

    /** Notes that an entity lives on, but is no longer the player's. {@code owner} is 0 if it has none. */
    void ownerDiffers(PredictedEntity entity, long owner) {
        long predicted = entity.present.has(plan.owner)
                ? entity.present
                        .component(plan.owner, after)
                        .get(plan.registry.factory(plan.owner).columns().get(0), 0)
                : 0;
        if (predicted != owner && !entity.ofAnotherPlayer) {
            note(ENTITY_RANK, entity, "Owner.player", writerOf(plan.registry.factory(plan.owner)), predicted, owner);
        }
    }

    private void note(
            int rank,
            PredictedEntity entity,
            String field,
            String writer,
            @Nullable Object predicted,
            @Nullable Object corrected) {
        if (rank < foundRank) {
            foundRank = rank;
            found = new Prediction.Correction(
                    tick,
                    Entity.fromBits(entity.shown()),
                    field,
                    writer,
                    String.valueOf(predicted),
                    String.valueOf(corrected));
        }
    }

    /** Counts the run, if anything differed. */
    void end() {
        if (found != null) statistics.corrected(found);
    }
}
