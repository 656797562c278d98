package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.PayloadCells;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.query.TermCells;
import dev.mecs.runtime.spi.DirectAccessor;
import dev.mecs.runtime.spi.Parameter;
import java.util.Arrays;
import java.util.List;

/** The accessors among a method's arguments that read in place: its components that are not staged, and its message. */
final class DirectArguments {
    private final List<Parameter> parameters;
    private final Object[] arguments;
    private final int[] positions;
    private final TermCells cells;
    private final PayloadCells payload;

    /** Puts the accessors among the arguments. */
    DirectArguments(List<Parameter> parameters, List<Term> terms, AccessScope scope, Object[] arguments) {
        this.parameters = parameters;
        this.arguments = arguments;
        int[] found = new int[parameters.size()];
        int count = 0;
        for (Term term : terms) {
            found[count++] = term.position();
        }
        for (int position = 0; position < found.length; position++) {
            if (parameters.get(position) instanceof Parameter.Payload) found[count++] = position;
        }
        positions = Arrays.copyOf(found, count);
        cells = TermCells.of(scope, terms);
        payload = new PayloadCells(scope);
        renew();
    }

    /** Makes new accessors. Those that the method has kept stay with their stamps, and so have expired. */
    void renew() {
        for (int position : positions) {
            Parameter parameter = parameters.get(position);
            arguments[position] = parameter instanceof Parameter.Payload record
                    ? record.factory().directAccessor(payload, position)
                    : ((Parameter.Access) parameter).component().directAccessor(cells, position);
        }
    }

    void readFrom(byte[] frames) {
        payload.readFrom(frames);
    }

    /** Readies them for a run. Only a method that can move rows needs the entity, and its runs have one call. */
    void begin(long stamp, long entity) {
        for (int position : positions) {
            DirectAccessor.begin((DirectAccessor) arguments[position], stamp, entity);
        }
    }
}
