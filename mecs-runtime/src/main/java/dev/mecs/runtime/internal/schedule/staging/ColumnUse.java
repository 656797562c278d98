package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.util.List;

/**
 * The columns of a parameter that are staged, and those of them that are stored again. Column n has the bit {@code 1 <<
 * n}, which it shares with every 32nd. An accessor that needs another asks for all.
 */
public record ColumnUse(int readable, int writable) {
    static final ColumnUse ALL = new ColumnUse(-1, -1);

    /** The columns that the method's own code seems to use. */
    static ColumnUse guess(MethodDescriptor method, Term term) {
        String name = method.name().substring(method.name().lastIndexOf('.') + 1);
        List<AccessorCalls.Invoked> calls = AccessorCalls.on(method.owner(), name, term.position());
        if (calls == null) {
            return ALL;
        }
        int readable = 0;
        int writable = 0;
        for (AccessorCalls.Invoked call : calls) {
            int reached = reachedBy(call.name(), term.columnSet().columns());
            readable |= reached;
            if (call.descriptor().endsWith(")V") || call.descriptor().endsWith("Writer;")) {
                writable |= reached;
            }
        }
        return new ColumnUse(readable, writable);
    }

    /** The columns of the field that an accessor's method is named after. Any other method reaches them all. */
    private static int reachedBy(String method, Column[] columns) {
        int reached = 0;
        for (int number = 0; number < columns.length; number++) {
            String path = columns[number].name();
            int end = 0;
            while (end < path.length() && path.charAt(end) != '.' && path.charAt(end) != '[') {
                end++;
            }
            String field = path.substring(0, end);
            if (method.equals(field) || method.equals(field.concat("Length"))) {
                reached |= 1 << number;
            }
        }
        return reached == 0 ? -1 : reached;
    }
}
