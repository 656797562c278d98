package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.spi.Column;
import java.util.List;

/**
 * The {@link TermCells} of a method that cannot move rows. Any stamp but the present one means that its call has ended.
 */
final class FixedTermCells extends TermCells {
    FixedTermCells(AccessScope scope, List<Term> terms) {
        super(scope, terms);
    }

    @Override
    public int locate(int term, long stamp, long entity, int location) {
        scope.checkCurrent(stamp);
        return locateFrom(term, location);
    }

    @Override
    public long get(int term, long stamp, long entity, int location, Column column, int element) {
        scope.checkCurrent(stamp);
        return columnSets[term].get(location, column, element);
    }

    @Override
    public void put(int term, long stamp, long entity, int location, Column column, int element, long bits) {
        scope.checkCurrent(stamp);
        write(term, location, column, element, bits);
    }

    @Override
    public int getWord(int term, long stamp, long entity, int page, int location, int offset) {
        scope.checkCurrent(stamp);
        return columnSets[term].getWord(page, location, offset);
    }

    @Override
    public void putWord(int term, long stamp, long entity, int location, int offset, int bits) {
        scope.checkCurrent(stamp);
        writeWord(term, location, offset, bits);
    }
}
