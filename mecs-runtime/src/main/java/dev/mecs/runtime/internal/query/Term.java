package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.spi.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One component that a method or a query reads or writes, with the columns that this access uses.
 *
 * @param position its place among the parameters
 */
public record Term(int position, Parameter.Access access, ColumnSet columnSet) {
    /** The terms of these parameters, each on its component's present values. */
    public static List<Term> of(List<Parameter> parameters, ColumnSets columnSets) {
        List<Term> terms = new ArrayList<>();
        for (int position = 0; position < parameters.size(); position++) {
            if (parameters.get(position) instanceof Parameter.Access access) {
                terms.add(new Term(position, access, columnSets.values(access.component())));
            }
        }
        return List.copyOf(terms);
    }

    /** The columns that an order sorts by, or null if it goes by entity index. */
    public static @Nullable ColumnSet sortedBy(Parameter.Order order, List<Term> terms) {
        for (Term term : terms) {
            if (term.position == order.term()) return term.columnSet;
        }
        return null;
    }
}
