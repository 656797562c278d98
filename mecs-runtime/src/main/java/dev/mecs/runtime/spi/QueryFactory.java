package dev.mecs.runtime.spi;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.UniqueID;
import java.util.ArrayList;
import java.util.List;

/** The generated description of a {@code @Query} interface. */
public abstract class QueryFactory<Q> {
    private final Class<Q> type;
    private final UniqueID id;
    private final List<Parameter> terms;
    private final Filter filter;

    protected QueryFactory(Class<Q> type, UniqueID id, List<Parameter> terms, Filter filter) {
        this.type = type;
        this.id = id;
        this.terms = withKeys(terms, filter);
        this.filter = filter;
    }

    /**
     * Adds a read of each indexed component that only {@code @With} names, since {@code where} may look at its values.
     * It is {@code @Previous}, because the compiler has not put the query's users after the writer.
     */
    private static List<Parameter> withKeys(List<Parameter> terms, Filter filter) {
        List<Parameter> all = new ArrayList<>(terms);
        for (ComponentFactory<?> component : filter.with()) {
            boolean missing = component.indexed() != null;
            for (Parameter term : all) {
                missing &=
                        !(term instanceof Parameter.Access access && access.own() && access.component() == component);
            }
            if (missing) all.add(Parameter.Access.read(component).asPrevious());
        }
        return List.copyOf(all);
    }

    public final Class<Q> type() {
        return type;
    }

    public final UniqueID id() {
        return id;
    }

    /** What the interface's methods return, by their names, and then what only its order and its searches read. */
    public final List<Parameter> terms() {
        return terms;
    }

    /** Whether it has an order, or names a component that has coordinates or an indexed field. */
    public final boolean isSearchable() {
        for (Parameter term : terms) {
            if (term instanceof Parameter.Order
                    || (term instanceof Parameter.Access access
                            && (access.component().indexed() != null
                                    || !access.component().coordinates().isEmpty()))) {
                return true;
            }
        }
        return false;
    }

    /** What it is sorted or can be searched by, in words. */
    final List<String> describeIndexes() {
        List<String> words = new ArrayList<>();
        for (Parameter term : terms) {
            if (term instanceof Parameter.Order order) {
                words.add(order.describe(terms));
            } else if (term instanceof Parameter.Access access && isSearchedBy(access)) {
                ComponentFactory<?> component = access.component();
                IndexedField key = component.indexed();
                if (!component.coordinates().isEmpty()) words.add("by the coordinates " + component.name());
                if (key != null) {
                    words.add("by " + component.name() + "." + key.column().name());
                }
            }
        }
        return words.stream().map(how -> type.getSimpleName() + " " + how).toList();
    }

    /** Whether a search may use this term: it reads the entity's own component, which every result has. */
    public final boolean isSearchedBy(Parameter.Access access) {
        boolean present = filter.with().contains(access.component());
        for (Parameter term : terms) {
            if (term instanceof Parameter.Access other && other.own() && other.component() == access.component()) {
                present |= other.required();
                if (precedence(other) > precedence(access)) return false;
            }
        }
        return present && access.own();
    }

    /** Of two reads of one component, the one that was seen is searched, or else the one of the present value. */
    private static int precedence(Parameter.Access read) {
        if (read.isAsSeen()) return 2;
        return !read.previous() && read.snap() == null && !read.confirmed() ? 1 : 0;
    }

    public final Filter filter() {
        return filter;
    }

    /** The query as game code sees it. Each has its own class, so the JIT sees where a result is made and used. */
    public abstract EntityQuery<Q> bind(Matches matches);
}
