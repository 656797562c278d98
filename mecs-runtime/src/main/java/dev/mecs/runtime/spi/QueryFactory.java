package dev.mecs.runtime.spi;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.UniqueID;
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
        this.terms = List.copyOf(terms);
        this.filter = filter;
    }

    public final Class<Q> type() {
        return type;
    }

    public final UniqueID id() {
        return id;
    }

    /** What the interface's methods return, by their names. */
    public final List<Parameter> terms() {
        return terms;
    }

    public final Filter filter() {
        return filter;
    }

    /** The query as game code sees it. Each has its own class, so the JIT sees where a result is made and used. */
    public abstract EntityQuery<Q> bind(Matches matches);
}
