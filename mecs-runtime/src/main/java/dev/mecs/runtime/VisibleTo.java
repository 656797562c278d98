package dev.mecs.runtime;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Scope;

/**
 * The built-in component that hides a whole entity, with its descendants, from all views but those of some players. A
 * descendant's own {@code VisibleTo} can only narrow that, and the {@link Owner} is no exception. It never leaves the
 * simulation, so no player learns who else sees.
 *
 * @param players bit n - 1 is set for each player n that sees it
 */
@Component(scope = Scope.SERVER)
public record VisibleTo(long players) {
    /** Visible to just these players, each from 1 to 64. */
    public static VisibleTo of(int... players) {
        long bits = 0;
        for (int player : players) {
            if (player < 1 || player > Long.SIZE) {
                throw new IllegalArgumentException("There is no player " + player + ". Players are 1 to 64.");
            }
            bits |= 1L << (player - 1);
        }
        return new VisibleTo(bits);
    }
}
