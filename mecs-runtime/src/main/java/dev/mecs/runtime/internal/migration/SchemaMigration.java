package dev.mecs.runtime.internal.migration;

import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.snapshot.EditableSnapshot;
import dev.mecs.runtime.internal.snapshot.EntityRecord;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.snapshot.RelationCheck;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.internal.timer.TimerData;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a snapshot or a recording from the schema that it was stored with to a game's present one.
 *
 * <p>A type is checked when its first value is converted, so a type that a file only declares is no loss. Losses are
 * collected, so that {@link #check} can list them all.
 */
public final class SchemaMigration {
    private static final String LOSS_FIX =
            "Mark what was renamed with @Formerly, or give a Migration that converts the values or allows the loss.";

    /** What becomes of a stored type's values. The target is -1 if it is gone. */
    private record TypeMapping(int target, UnaryOperator<byte[]> convert) {}

    private final SchemaCodec from;
    private final TypeRegistry registry;
    private final SchemaCodec to;
    private final MigrationPlan migration;
    private final boolean needed;
    private final @Nullable TypeMapping[] mappings;
    private final Set<String> causes = new LinkedHashSet<>();
    private final Map<Integer, Integer> targets = new HashMap<>();

    public SchemaMigration(SchemaCodec from, TypeRegistry registry, MigrationPlan migration) {
        this.from = from;
        this.registry = registry;
        this.migration = migration;
        to = registry.schemaCodec();
        needed = !fitsAsItIs(from, registry, migration);
        mappings = new TypeMapping[from.size()];
    }

    /** Converts a snapshot to a game's types, after checking its fingerprints against the game's. */
    public static SnapshotData fit(
            SnapshotData snapshot, TypeRegistry registry, Map<String, String> fingerprints, MigrationPlan migration) {
        FingerprintCheck.check(snapshot.fingerprints(), fingerprints, registry.game(), migration);
        SnapshotData fitted = fitsAsItIs(snapshot.schemaCodec(), registry, migration)
                ? snapshot
                : Heap.refuseIfFull(
                        "converting a snapshot",
                        () -> new SchemaMigration(snapshot.schemaCodec(), registry, migration).applyOrRefuse(snapshot));
        RelationCheck.check(fitted.state().store(), registry);
        return fitted;
    }

    private static boolean fitsAsItIs(SchemaCodec from, TypeRegistry registry, MigrationPlan migration) {
        return from.sameTypesAs(registry.schemaCodec())
                && from.schema()
                        .toggled()
                        .equals(registry.schemaCodec().schema().toggled())
                && from.schema()
                        .history()
                        .equals(registry.schemaCodec().schema().history())
                && !migration.replacesAny(from.schema().types(), registry.game());
    }

    /** Whether a stored state with these entities has the same checksum after conversion. */
    public boolean keepsChecksum(EntityRecords stored) {
        return stored.usesOnly(
                type -> isUnchanged(type) && from.history(type) == to.history(targetOf(type)),
                type -> from.history(type) > 0 || (targetOf(type) >= 0 && to.history(targetOf(type)) > 0));
    }

    public boolean isNeeded() {
        return needed;
    }

    public void check() {
        if (!causes.isEmpty()) {
            throw new MigrationException(List.copyOf(causes), LOSS_FIX);
        }
    }

    /**
     * Refuses to replay what was recorded with other components toggled. A state converts whole, but systems then visit
     * its entities in another order, so the same input may take it elsewhere.
     */
    public void checkRowOrder() {
        List<String> changed = IntStream.range(0, from.size())
                .filter(type -> togglingDiffers(type) && !migration.allows(from.type(type), ""))
                .mapToObj(type -> from.schema().shortName(from.type(type))
                        + (from.isToggled(type) ? " is no longer toggled" : " is now toggled")
                        + ", so systems visit entities in another order than they did in the recording")
                .toList();
        if (!changed.isEmpty()) {
            throw new MigrationException(
                    changed,
                    "Replay it with the game that recorded it. Or name the component in Migration.allowLoss, and"
                            + " let Replay.verify say whether the order matters.");
        }
    }

    private SnapshotData applyOrRefuse(SnapshotData snapshot) {
        Supplier<SnapshotData> result = convert(snapshot);
        check();
        return result.get();
    }

    /**
     * Converts every value now, to find the losses. The snapshot is assembled only on demand, since with losses it may
     * be invalid.
     */
    public Supplier<SnapshotData> convert(SnapshotData snapshot) {
        StoreData store = snapshot.state().store();
        List<Pending> pending = convert(snapshot.pending());
        HistoryData history = convert(snapshot.state().history());
        if (store.tablesAndToggled().stream()
                .flatMapToInt(table -> Arrays.stream(table.types()))
                .distinct()
                .allMatch(type -> isUnchanged(type) && !togglingDiffers(type))) {
            StoreData renumbered = new StoreData(
                    store.generations(), store.free(), renumber(store.tables()), renumber(store.toggled()));
            TimerData timers = snapshot.state().timers().renumbered(this::targetOf);
            return () -> SnapshotData.of(
                    to,
                    snapshot.state().seeds(),
                    snapshot.tickNumber(),
                    renumbered,
                    timers,
                    history,
                    pending,
                    snapshot.fingerprints());
        }
        EditableSnapshot editor = EditableSnapshot.of(snapshot, convert(EntityRecords.of(snapshot)), history);
        for (TableData table : store.tables().subList(1, store.tables().size())) {
            editor.tables()
                    .add(Arrays.stream(table.types())
                            .map(this::targetOf)
                            .filter(type -> type >= 0)
                            .mapToObj(to::type)
                            .toList());
        }
        editor.pending().addAll(pending);
        return () -> assemble(editor);
    }

    private List<TableData> renumber(List<TableData> tables) {
        return tables.stream()
                .map(table -> new TableData(
                        Arrays.stream(table.types()).map(this::targetOf).toArray(), table.size(), table.chunks()))
                .toList();
    }

    /** Converted values can break an invariant, as when a plain field becomes a {@code ChildOf}. */
    private static SnapshotData assemble(EditableSnapshot editor) {
        try {
            return editor.toSnapshot();
        } catch (IllegalArgumentException broken) {
            throw new MigrationException(
                    List.of(String.valueOf(broken.getMessage())),
                    "Convert those values with a Migration, or mend them with a SnapshotEditor.");
        }
    }

    public EntityRecords convert(EntityRecords entities) {
        Map<Long, EntityRecord> byHandle = new LinkedHashMap<>();
        entities.byHandle().forEach((handle, old) -> {
            EntityRecord row = EntityRecord.EMPTY;
            for (int at = 0; at < old.types().length; at++) {
                // A singleton always exists. One that was never set holds nothing to lose.
                if (handle != 0 || targetOf(old.types()[at]) >= 0 || !old.isZero(at)) {
                    row = add(
                            row,
                            old.types()[at],
                            old.records()[at],
                            old.timers().get(old.types()[at]));
                }
            }
            byHandle.put(handle, row);
        });
        return new EntityRecords(to, byHandle, entities.complete());
    }

    private EntityRecord add(EntityRecord row, int type, byte[] record, @Nullable Integer ticksLeft) {
        TypeMapping mapping = mapping(type);
        if (mapping.target() < 0) {
            return row;
        }
        if (row.find(mapping.target()) != null) {
            lossesOf(from.type(type))
                    .add("", "becomes " + to.type(mapping.target()).simpleName() + ", which its entity has already");
            return row;
        }
        EntityRecord converted = row.with(mapping.target(), mapping.convert().apply(record));
        return ticksLeft == null ? converted : converted.withTimer(mapping.target(), ticksLeft);
    }

    /** Keeps the ticks that the game still wants. Those that a longer history lacks are like its oldest. */
    private HistoryData convert(HistoryData stored) {
        HistoryData.Builder history = new HistoryData.Builder();
        for (HistoryData.Part part : stored.parts()) {
            int target = targetOf(part.type());
            for (int entry = 0; target >= 0 && part.ticksAgo() <= to.history(target) && entry < part.size(); entry++) {
                byte[] record = part.record(entry);
                byte[] converted =
                        record == null ? null : mapping(part.type()).convert().apply(record);
                history.add(
                        target,
                        part.ticksAgo(),
                        part.entity(entry),
                        to.layout(target).size(),
                        converted);
            }
        }
        return history.build();
    }

    /** Converts checked frames to the game's types. */
    public FrameBuffer convert(FrameBuffer frames, PendingFrames.Queue queue) {
        return needed ? PendingFrames.encode(to, convert(PendingFrames.decode(from, frames, queue)), queue) : frames;
    }

    private List<Pending> convert(List<Pending> stored) {
        List<Pending> all = new ArrayList<>();
        for (Pending pending : stored) {
            EntityRecord row = EntityRecord.EMPTY;
            for (Value value : pending.values()) {
                int type = from.schema().indexOf(value.type());
                if (pending.kind() != Pending.Kind.REMOVE && pending.kind() != Pending.Kind.ADDED) {
                    row = add(row, type, from.layout(type).write(value), null);
                } else if (targetOf(type) >= 0) {
                    row = row.with(
                            targetOf(type), new byte[to.layout(targetOf(type)).size()]);
                }
            }
            List<Value> values = new ArrayList<>();
            for (int at = 0; at < row.types().length; at++) {
                values.add(to.layout(row.types()[at]).read(row.records()[at]));
            }
            if (pending.kind() == Pending.Kind.SPAWN
                    || values.size() == pending.values().size()) {
                all.add(new Pending(
                        pending.kind(),
                        pending.player(),
                        pending.delay(),
                        pending.entity(),
                        values,
                        convert(pending.children()),
                        pending.ticks(),
                        pending.seen()));
            }
        }
        return all;
    }

    private boolean isUnchanged(int type) {
        return targetOf(type) >= 0 && SchemaCodec.storedAlike(from.type(type), to.type(targetOf(type)));
    }

    private boolean togglingDiffers(int type) {
        return from.type(type).kind() == TypeSchema.Kind.COMPONENT
                && targetOf(type) >= 0
                && from.isToggled(type) != to.isToggled(targetOf(type));
    }

    /** The game's type that a stored one becomes, or -1. */
    private int targetOf(int type) {
        return targets.computeIfAbsent(type, key -> {
            TypeSchema stored = from.type(type);
            MigrationPlan.Converter converter = migration.converterOf(stored);
            List<Integer> candidates =
                    converter != null ? List.of(registry.indexOf(converter.into())) : successorsOf(stored);
            int target = candidates.size() == 1 ? candidates.get(0) : -1;
            if (converter != null && to.type(target).kind() != stored.kind()) {
                throw new IllegalArgumentException(stored.simpleName() + " cannot be converted into "
                        + to.type(target).simpleName()
                        + ": a component, a singleton or a message must stay one. Move its values"
                        + " with a SnapshotEditor.");
            }
            return target >= 0 && to.type(target).kind() == stored.kind() ? target : -1;
        });
    }

    private List<Integer> successorsOf(TypeSchema stored) {
        Map<String, Integer> byName = new LinkedHashMap<>();
        String name = stored.name();
        for (int type = 0; type < to.size(); type++) {
            byName.put(to.type(type).name(), type);
            name = to.type(type).id().equals(stored.id()) ? to.type(type).name() : name;
        }
        List<String> successors = TypeConversion.successors(
                name,
                candidate -> from.schema().types().stream()
                        .anyMatch(other -> other.name().equals(candidate)),
                List.copyOf(byName.keySet()),
                candidate -> registry.factory(byName.getOrDefault(candidate, 0))
                        .formerNames()
                        .getOrDefault("", List.of()));
        return successors.stream().map(byName::get).toList();
    }

    private TypeMapping mapping(int type) {
        TypeMapping mapping = mappings[type];
        if (mapping == null) {
            mapping = new TypeMapping(
                    targetOf(type),
                    isUnchanged(type) ? UnaryOperator.identity() : plan(from.layout(type), targetOf(type)));
            mappings[type] = mapping;
        }
        return mapping;
    }

    @SuppressWarnings("unchecked") // A record is converted to a map of its fields.
    private UnaryOperator<byte[]> plan(Layout old, int target) {
        TypeSchema stored = old.type();
        if (target < 0) {
            reportGone(stored);
            return UnaryOperator.identity();
        }
        Layout layout = to.layout(target);
        MigrationPlan.Converter converter = migration.converterOf(stored);
        if (converter != null
                && !(stored.name().equals(layout.type().name())
                        && stored.record().equals(layout.type().record()))) {
            return record -> runConverter(converter, old.read(record), registry.factory(target));
        }
        UnaryOperator<Object> convert = new TypeConversion(
                        registry.factory(target).formerNames(), lossesOf(stored))
                .plan(stored.record(), layout.type().record(), "", "");
        return record -> layout.write(new Value(
                layout.type(), (Map<String, ?>) convert.apply(old.read(record).fields())));
    }

    private static <T> byte[] runConverter(MigrationPlan.Converter converter, Value stored, RecordFactory<T> factory) {
        byte[] record = new byte[factory.size()];
        try {
            Object converted = Objects.requireNonNull(converter.function().apply(stored.fields()), "It gave null.");
            factory.write(factory.type().cast(converted), record, 0);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("The migration's converter failed on " + stored + ": " + e, e);
        }
        return record;
    }

    private void reportGone(TypeSchema stored) {
        List<Integer> candidates = successorsOf(stored);
        if (candidates.size() > 1) {
            lossesOf(stored)
                    .addAmbiguity(
                            "",
                            candidates.stream()
                                    .map(to::type)
                                    .map(to.schema()::shortName)
                                    .toList());
        } else if (candidates.isEmpty()) {
            lossesOf(stored).add("", "is gone (its name for @Formerly is " + stored.name() + ")");
        } else {
            lossesOf(stored).add("", "is no longer a " + stored.kind().name().toLowerCase(Locale.ROOT));
        }
    }

    private TypeConversion.Losses lossesOf(TypeSchema stored) {
        String name = from.schema().shortName(stored);
        return new TypeConversion.Losses() {
            @Override
            public void add(String path, String problem) {
                if (!migration.allows(stored, path)) {
                    causes.add(name + path + " " + problem);
                }
            }

            @Override
            public void addAmbiguity(String path, List<String> candidates) {
                causes.add(name + path + " is claimed by more than one @Formerly: " + String.join(", ", candidates));
            }
        };
    }
}
