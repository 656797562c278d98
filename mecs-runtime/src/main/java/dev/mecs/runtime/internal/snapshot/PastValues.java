package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.schema.PastValue;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checks and compares the history in a snapshot, and converts it to and from the {@link PastValue}s that tools see. */
final class PastValues {
    /** About what the objects of one take. */
    private static final int OVERHEAD = 300;

    private record Place(int ticksAgo, Entity entity, String type) {}

    private PastValues() {}

    static List<PastValue> decode(SchemaCodec codec, HistoryData history) {
        Heap.checkSpace(
                history.parts().stream().mapToLong(HistoryData.Part::size).sum() * OVERHEAD,
                "a snapshot's history as objects");
        List<PastValue> values = new ArrayList<>();
        for (HistoryData.Part part : history.parts()) {
            Layout layout = codec.layout(part.type());
            for (int entry = 0; entry < part.size(); entry++) {
                values.add(new PastValue(
                        Entity.fromBits(part.entity(entry)),
                        part.ticksAgo(),
                        layout.type(),
                        Optional.ofNullable(part.record(entry)).map(layout::read)));
            }
        }
        return values;
    }

    static HistoryData encode(SchemaCodec codec, List<PastValue> values) {
        HistoryData.Builder history = new HistoryData.Builder();
        for (PastValue past : values) {
            int type = codec.indexOf(past.type(), TypeSchema.Kind.COMPONENT);
            Layout layout = codec.layout(type);
            checkPlace(codec, type, past.ticksAgo(), past.entity());
            byte[] record = past.value().map(layout::write).orElse(null);
            if (!history.add(type, past.ticksAgo(), past.entity().toBits(), layout.size(), record)) {
                throw new IllegalArgumentException(past.entity() + " has two past values of "
                        + past.type().simpleName() + " for " + past.ticksAgo() + " ticks ago.");
            }
        }
        return history.build();
    }

    /** Refuses a history that no simulation could have. */
    static void check(SchemaCodec codec, HistoryData history) {
        long lastPart = -1;
        for (HistoryData.Part part : history.parts()) {
            ByteReader.require(part.order() > lastPart && part.size() > 0, "The history is out of order.");
            lastPart = part.order();
            byte[] zero = new byte[part.recordSize()];
            for (int entry = 0; entry < part.size(); entry++) {
                long entity = part.entity(entry);
                checkPlace(codec, part.type(), part.ticksAgo(), Entity.fromBits(entity));
                ByteReader.require(
                        entry == 0 || (int) entity > (int) part.entity(entry - 1), "The history is out of order.");
                int start = part.recordStart(entry);
                codec.layout(part.type()).check(part.entries(), start, 1);
                ByteReader.require(
                        !part.isAbsent(entry)
                                || Arrays.equals(part.entries(), start, start + zero.length, zero, 0, zero.length),
                        "The history has a value for a component that was absent.");
            }
        }
    }

    private static void checkPlace(SchemaCodec codec, int type, int ticksAgo, Entity entity) {
        if (ticksAgo < 1 || ticksAgo > codec.history(type)) {
            throw new IllegalArgumentException(entity + " has a value of "
                    + codec.type(type).simpleName() + " for " + ticksAgo + " ticks ago, but its history has "
                    + codec.history(type) + " ticks.");
        }
        if (entity.index() < 0 || entity.generation() < 1) {
            throw new IllegalArgumentException("The history names " + entity + ", which no entity can be.");
        }
    }

    /** The past values that differ, newest first. */
    static List<Difference> differences(SnapshotData first, SnapshotData second, int limit) {
        Map<Place, String[]> places = new TreeMap<>(Comparator.comparingInt(Place::ticksAgo)
                .thenComparing(Place::entity)
                .thenComparing(Place::type));
        List<SnapshotData> states = limit == 0 ? List.of() : List.of(first, second);
        for (int side = 0; side < states.size(); side++) {
            SchemaCodec codec = states.get(side).schemaCodec();
            for (PastValue past : decode(codec, states.get(side).state().history())) {
                Place place =
                        new Place(past.ticksAgo(), past.entity(), codec.schema().shortName(past.type()));
                places.computeIfAbsent(place, key -> new String[] {"unchanged", "unchanged"})[side] =
                        SnapshotComparison.text(
                                past.value().map(value -> value.fields()).orElse(null));
            }
        }
        return places.entrySet().stream()
                .filter(place -> !place.getValue()[0].equals(place.getValue()[1]))
                .limit(limit)
                .map(place -> new Difference(
                        place.getKey().entity(),
                        place.getKey().type(),
                        "@history[" + place.getKey().ticksAgo() + "]",
                        place.getValue()[0],
                        place.getValue()[1],
                        ""))
                .toList();
    }
}
