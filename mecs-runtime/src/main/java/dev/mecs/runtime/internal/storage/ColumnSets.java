package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.change.Presence;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the column sets of a store, by id and by component. The id of a component's values is its type's number, and
 * copies come after those. Copies are added only before a store is given this object.
 */
public final class ColumnSets {
    private static final Column[] FLAG = {new Column("flag", Scalar.BYTE, 1, 0)};

    private final TypeRegistry typeRegistry;
    private final List<ColumnSet> all = new ArrayList<>();
    private final ColumnSet[][] byType;
    private final int[] toggled;

    public ColumnSets(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
        int[] found = new int[typeRegistry.size()];
        int count = 0;
        byType = new ColumnSet[found.length][];
        for (int type = 0; type < typeRegistry.size(); type++) {
            boolean isToggled =
                    typeRegistry.factory(type) instanceof ComponentFactory<?> component && component.toggled();
            if (isToggled) found[count++] = type;
            byType[type] = new ColumnSet[0];
            add(type, typeRegistry.columns(type), isToggled ? new Presence() : null);
        }
        toggled = Arrays.copyOf(found, count);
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
        return add(type, typeRegistry.columns(type), values(type).presence());
    }

    public ColumnSet addFlag(int type) {
        return add(type, FLAG, values(type).presence());
    }

    /** The toggled components, in ascending order. Callers do not change the array. */
    public int[] toggled() {
        return toggled;
    }

    List<ColumnSet> all() {
        return all;
    }

    ColumnSet[] of(int type) {
        return byType[type];
    }

    private ColumnSet add(int type, Column[] columns, @Nullable Presence presence) {
        ColumnSet columnSet = new ColumnSet(all.size(), type, columns, presence);
        all.add(columnSet);
        byType[type] = Arrays.copyOf(byType[type], byType[type].length + 1);
        byType[type][byType[type].length - 1] = columnSet;
        return columnSet;
    }
}
