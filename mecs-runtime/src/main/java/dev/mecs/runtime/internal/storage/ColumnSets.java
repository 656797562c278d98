package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.ArrayList;
import java.util.List;

/**
 * All the column sets of a store, by id and by component. The id of a component's values is its type's number, and
 * copies come after those. Copies are added only before a store is given this object.
 */
public final class ColumnSets {
    private static final List<Column> FLAG = List.of(new Column("flag", Scalar.BYTE, 1, 0));

    private final TypeRegistry typeRegistry;
    private final List<ColumnSet> all = new ArrayList<>();
    private final List<List<ColumnSet>> byType = new ArrayList<>();

    public ColumnSets(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
        for (int type = 0; type < typeRegistry.size(); type++) {
            byType.add(new ArrayList<>(1));
            add(type, typeRegistry.factory(type).columns());
        }
    }

    private ColumnSets(ColumnSets other) {
        typeRegistry = other.typeRegistry;
        for (int type = 0; type < typeRegistry.size(); type++) {
            all.add(other.values(type));
            byType.add(new ArrayList<>(List.of(other.values(type))));
        }
    }

    /** The same values, ready for other copies. {@link Store#replaceCopies} puts the result to use. */
    public ColumnSets withoutCopies() {
        return new ColumnSets(this);
    }

    /** Whether any component has more than its values. */
    boolean hasCopies() {
        return all.size() > typeRegistry.size();
    }

    public TypeRegistry typeRegistry() {
        return typeRegistry;
    }

    public ColumnSet values(int type) {
        return all.get(type);
    }

    public ColumnSet values(ComponentFactory<?> component) {
        return values(typeRegistry.indexOf(component));
    }

    /** Gives each holder of the type room for one more value, which moves with it. */
    public ColumnSet addCopy(int type) {
        return add(type, typeRegistry.factory(type).columns());
    }

    public ColumnSet addFlag(int type) {
        return add(type, FLAG);
    }

    List<ColumnSet> all() {
        return all;
    }

    List<ColumnSet> of(int type) {
        return byType.get(type);
    }

    private ColumnSet add(int type, List<Column> columns) {
        ColumnSet columnSet = new ColumnSet(all.size(), type, columns);
        all.add(columnSet);
        byType.get(type).add(columnSet);
        return columnSet;
    }
}
