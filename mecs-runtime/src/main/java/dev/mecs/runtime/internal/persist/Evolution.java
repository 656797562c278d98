package dev.mecs.runtime.internal.persist;

import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.internal.codec.ArrayCells;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.Codebook;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.store.StoreImage;
import dev.mecs.runtime.internal.store.TableImage;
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
import org.jspecify.annotations.Nullable;

/**
 * Brings what was stored under one schema to a game's. A type is judged when its first value is converted, so one that
 * a file only declares is no loss. Losses are collected, so that {@link #check} can list them all.
 */
public final class Evolution {
    private static final String LOSS_FIX =
            "Mark what was renamed with @Formerly, or give a Migration that converts the values or allows the loss.";

    /** What becomes of a stored type's values. The target is -1 if it is gone. */
    private record Fate(int target, UnaryOperator<byte[]> convert) {}

    private final Codebook from;
    private final Catalog catalog;
    private final Codebook to;
    private final MigrationPlan migration;
    private final boolean needed;
    private final @Nullable Fate[] fates;
    private final Set<String> causes = new LinkedHashSet<>();
    private final Map<Integer, Integer> targets = new HashMap<>();

    Evolution(Codebook from, Catalog catalog, MigrationPlan migration) {
        this.from = from;
        this.catalog = catalog;
        this.migration = migration;
        to = catalog.codebook();
        needed = !fitsAsItIs(from, catalog, migration);
        fates = new Fate[from.size()];
    }

    /** The image in a game's own types, with its fingerprints checked against the game's. */
    public static Image fit(Image image, Catalog catalog, Map<String, String> fingerprints, MigrationPlan migration) {
        FingerprintCheck.check(image.fingerprints(), fingerprints, catalog.game(), migration);
        Image fitted = fitsAsItIs(image.codebook(), catalog, migration)
                ? image
                : Heap.refuseIfFull(
                        "converting a snapshot",
                        () -> new Evolution(image.codebook(), catalog, migration).applyOrRefuse(image));
        LinkCheck.check(fitted.state().store(), catalog);
        return fitted;
    }

    private static boolean fitsAsItIs(Codebook from, Catalog catalog, MigrationPlan migration) {
        return from.sameTypesAs(catalog.codebook())
                && !migration.replacesAny(from.schema().types(), catalog.game());
    }

    /** Whether a value has the same bytes and the same checksum under both. */
    static boolean storedAlike(TypeSchema first, TypeSchema second) {
        return first.id().equals(second.id())
                && first.kind() == second.kind()
                && first.record().equals(second.record());
    }

    /** Whether the game gives a stored state, of which these rows are known, the checksum that it had. */
    boolean keepsChecksum(Rows stored) {
        return stored.usesOnly(this::isUnchanged);
    }

    boolean isNeeded() {
        return needed;
    }

    void check() {
        if (!causes.isEmpty()) {
            throw new MigrationException(List.copyOf(causes), LOSS_FIX);
        }
    }

    private Image applyOrRefuse(Image image) {
        Supplier<Image> result = convert(image);
        check();
        return result.get();
    }

    /** Converts every value at once, and puts the image together on demand: with losses it may make no sense. */
    Supplier<Image> convert(Image image) {
        StoreImage store = image.state().store();
        List<Pending> pending = convert(image.pending());
        if (store.tables().stream()
                .flatMapToInt(table -> Arrays.stream(table.types()))
                .distinct()
                .allMatch(this::isUnchanged)) {
            List<TableImage> tables = store.tables().stream()
                    .map(table -> new TableImage(
                            Arrays.stream(table.types())
                                    .map(type -> fate(type).target())
                                    .toArray(),
                            table.size(),
                            table.chunks()))
                    .toList();
            return () -> Image.of(
                    to,
                    image.state().seed(),
                    image.tickNumber(),
                    new StoreImage(store.generations(), store.free(), tables),
                    pending,
                    image.fingerprints());
        }
        Draft draft = Draft.of(image, convert(Rows.of(image)));
        for (TableImage table : store.tables().subList(1, store.tables().size())) {
            draft.tables()
                    .add(Arrays.stream(table.types())
                            .map(this::targetOf)
                            .filter(type -> type >= 0)
                            .mapToObj(to::type)
                            .toList());
        }
        draft.pending().addAll(pending);
        return () -> assemble(draft);
    }

    /** Converted values can break what the stored ones kept, as when a plain field becomes a {@code ChildOf}. */
    private static Image assemble(Draft draft) {
        try {
            return draft.toSnapshot();
        } catch (IllegalArgumentException broken) {
            throw new MigrationException(
                    List.of(String.valueOf(broken.getMessage())),
                    "Convert those values with a Migration, or mend them with a SnapshotEditor.");
        }
    }

    Rows convert(Rows rows) {
        Map<Long, Row> byHandle = new LinkedHashMap<>();
        rows.byHandle().forEach((handle, old) -> {
            Row row = Row.EMPTY;
            for (int at = 0; at < old.types().length; at++) {
                // A singleton always exists. One that was never set holds nothing to lose.
                if (handle != 0 || targetOf(old.types()[at]) >= 0 || !old.isZero(at)) {
                    row = add(row, old.types()[at], old.records()[at]);
                }
            }
            byHandle.put(handle, row);
        });
        return new Rows(to, byHandle, rows.complete());
    }

    private Row add(Row row, int type, byte[] record) {
        Fate fate = fate(type);
        if (fate.target() < 0) {
            return row;
        }
        if (row.find(fate.target()) != null) {
            lossesOf(from.type(type))
                    .add("", "becomes " + to.type(fate.target()).simpleName() + ", which its entity has already");
            return row;
        }
        return row.with(fate.target(), fate.convert().apply(record));
    }

    /** Gives checked frames in the game's types. */
    FrameBuffer convert(FrameBuffer frames, PendingFrames.Queue queue) {
        return needed ? PendingFrames.encode(to, convert(PendingFrames.decode(from, frames, queue)), queue) : frames;
    }

    private List<Pending> convert(List<Pending> stored) {
        List<Pending> all = new ArrayList<>();
        for (Pending pending : stored) {
            Row row = Row.EMPTY;
            for (Value value : pending.values()) {
                int type = from.schema().indexOf(value.type());
                if (pending.kind() != Pending.Kind.REMOVE && pending.kind() != Pending.Kind.ADDED) {
                    row = add(row, type, from.layout(type).write(value));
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
                all.add(new Pending(pending.kind(), pending.player(), pending.delay(), pending.entity(), values));
            }
        }
        return all;
    }

    private boolean isUnchanged(int type) {
        return targetOf(type) >= 0 && storedAlike(from.type(type), to.type(targetOf(type)));
    }

    /** The game's type that a stored one becomes, or -1. */
    private int targetOf(int type) {
        return targets.computeIfAbsent(type, key -> {
            TypeSchema stored = from.type(type);
            MigrationPlan.Converter converter = migration.converterOf(stored);
            List<Integer> claimants =
                    converter != null ? List.of(catalog.indexOf(converter.into())) : successorsOf(stored);
            int target = claimants.size() == 1 ? claimants.get(0) : -1;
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
        List<String> successors = Conversion.successors(
                name,
                candidate -> from.schema().types().stream()
                        .anyMatch(other -> other.name().equals(candidate)),
                List.copyOf(byName.keySet()),
                candidate -> catalog.factory(byName.getOrDefault(candidate, 0))
                        .formerNames()
                        .getOrDefault("", List.of()));
        return successors.stream().map(byName::get).toList();
    }

    private Fate fate(int type) {
        Fate fate = fates[type];
        if (fate == null) {
            fate = new Fate(
                    targetOf(type),
                    isUnchanged(type) ? UnaryOperator.identity() : plan(from.layout(type), targetOf(type)));
            fates[type] = fate;
        }
        return fate;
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
            return record -> runConverter(converter, old.read(record), catalog.factory(target));
        }
        UnaryOperator<Object> convert = new Conversion(catalog.factory(target).formerNames(), lossesOf(stored))
                .plan(stored.record(), layout.type().record(), "", "");
        return record -> layout.write(new Value(
                layout.type(), (Map<String, ?>) convert.apply(old.read(record).fields())));
    }

    private static <T> byte[] runConverter(MigrationPlan.Converter converter, Value stored, RecordFactory<T> factory) {
        byte[] record = new byte[factory.size()];
        try {
            Object converted = Objects.requireNonNull(converter.function().apply(stored.fields()), "It gave null.");
            factory.write(factory.type().cast(converted), new ArrayCells(record));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("The migration's converter failed on " + stored + ": " + e, e);
        }
        return record;
    }

    private void reportGone(TypeSchema stored) {
        List<Integer> claimants = successorsOf(stored);
        if (claimants.size() > 1) {
            lossesOf(stored)
                    .addAmbiguity(
                            "",
                            claimants.stream()
                                    .map(to::type)
                                    .map(to.schema()::shortName)
                                    .toList());
        } else if (claimants.isEmpty()) {
            lossesOf(stored).add("", "is gone (its name for @Formerly is " + stored.name() + ")");
        } else {
            lossesOf(stored).add("", "is no longer a " + stored.kind().name().toLowerCase(Locale.ROOT));
        }
    }

    private Conversion.Losses lossesOf(TypeSchema stored) {
        String name = from.schema().shortName(stored);
        return new Conversion.Losses() {
            @Override
            public void add(String path, String problem) {
                if (!migration.allows(stored, path)) {
                    causes.add(name + path + " " + problem);
                }
            }

            @Override
            public void addAmbiguity(String path, List<String> claimants) {
                causes.add(name + path + " is claimed by more than one @Formerly: " + String.join(", ", claimants));
            }
        };
    }
}
