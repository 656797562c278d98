package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Filter;
import dev.mecs.runtime.spi.Parameter;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which archetype tables a method or a query covers, from its required components and its {@code @With},
 * {@code @Without} and {@code @WithAny}. The singletons' table matches only a filter that asks for a singleton.
 */
public final class TableFilter {
    private static final int[] NONE = {};

    /** Every table of entities. */
    public static final TableFilter ENTITIES = new TableFilter(NONE, NONE, NONE);

    private final int[] with;
    private final int[] without;
    private final int[] withAny;

    private TableFilter(int[] with, int[] without, int[] withAny) {
        this.with = with;
        this.without = without;
        this.withAny = withAny;
    }

    public static TableFilter having(int... types) {
        return new TableFilter(types, NONE, NONE);
    }

    public static TableFilter of(TypeRegistry typeRegistry, List<Parameter> parameters, Filter filter) {
        List<ComponentFactory<?>> required = new ArrayList<>(filter.with());
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Access access && access.required()) {
                required.add(access.component());
            }
        }
        return new TableFilter(
                types(typeRegistry, required),
                types(typeRegistry, filter.without()),
                types(typeRegistry, filter.withAny()));
    }

    private static int[] types(TypeRegistry typeRegistry, List<ComponentFactory<?>> components) {
        int[] types = new int[components.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = typeRegistry.indexOf(components.get(i));
        }
        return types;
    }

    public boolean matches(Table table) {
        return count(table, with) == with.length
                && count(table, without) == 0
                && (withAny.length == 0 || count(table, withAny) > 0)
                && (with.length > 0 || !table.holdsSingletons());
    }

    private static int count(Table table, int[] types) {
        int count = 0;
        for (int type : types) {
            if (table.has(type)) count++;
        }
        return count;
    }
}
