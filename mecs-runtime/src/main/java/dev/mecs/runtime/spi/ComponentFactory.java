package dev.mecs.runtime.spi;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Decimals;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.UniqueID;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The generated description of a component. */
public abstract non-sealed class ComponentFactory<T> extends RecordFactory<T> {
    private final boolean singleton;
    private final boolean toggled;
    private final Scope scope;
    private final List<RelationField> links;

    protected ComponentFactory(
            Class<T> type,
            String canonicalName,
            UniqueID id,
            List<Column> columns,
            boolean singleton,
            boolean toggled,
            Scope scope,
            List<RelationField> links) {
        super(type, canonicalName, id, columns);
        this.singleton = singleton;
        this.toggled = toggled;
        this.scope = scope;
        this.links = List.copyOf(links);
    }

    public final boolean singleton() {
        return singleton;
    }

    /** Whether adding or removing it leaves its entity in the same table. */
    public final boolean toggled() {
        return toggled;
    }

    public final Scope scope() {
        return scope;
    }

    public final List<RelationField> links() {
        return links;
    }

    /** The columns of x, y and perhaps z if it is {@code @Coordinates}, and otherwise none. */
    public List<Column> coordinates() {
        return List.of();
    }

    /** Its {@code @Indexed} field, or else its only relation, or null. */
    public @Nullable IndexedField indexed() {
        return links.size() == 1 ? new IndexedField(links.get(0).column(), Entity.class) : null;
    }

    /** The step of each {@code float} or {@code double} column that views get rounded. */
    public Map<Column, Float> precisions() {
        return Map.of();
    }

    /** The {@code float} and {@code double} columns that are an {@code @Angle}. */
    public List<Column> angles() {
        return List.of();
    }

    /** The {@code float} column that is its {@code @SightRadius}, or null. */
    public @Nullable Column sightRadius() {
        return null;
    }

    /** For how many ticks before the last its values are remembered. */
    public int history() {
        return 0;
    }

    /** Whether it is {@code @AlwaysInSight}. */
    public boolean alwaysInSight() {
        return false;
    }

    /** Its precisions in words, such as "x in steps of 0.5", in the order of the columns and alike on every JDK. */
    public final List<String> describePrecisions() {
        Map<Column, Float> steps = precisions();
        List<String> words = new ArrayList<>();
        for (Column column : columns()) {
            Float step = steps.get(column);
            if (step != null) words.add(column.name() + " in steps of " + Decimals.toString(step));
        }
        return words;
    }

    /** Its precisions, its angles and its part in sight, in words. */
    final List<String> describeReplication() {
        List<String> words = new ArrayList<>(describePrecisions());
        angles().forEach(column -> words.add(column.name() + " is an angle"));
        Column radius = sightRadius();
        if (radius != null) words.add(radius.name() + " is a sight radius");
        if (alwaysInSight()) words.add("always in sight");
        return List.copyOf(words);
    }

    /** A {@link StagedAccessor} for a parameter of a per-entity system. {@link #directAccessor} explains the type. */
    public abstract Object stagedAccessor(ColumnLoader loader);
}
