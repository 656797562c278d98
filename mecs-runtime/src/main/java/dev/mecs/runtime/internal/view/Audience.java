package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.store.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what each player has of an entity. Player 0 only watches, and {@link #ALL_SEEING} has whatever any
 * player could.
 *
 * @param table where the entity is, or null if it is not alive
 * @param restricted whether it or an ancestor has {@code VisibleTo}. {@code players} are those that all of these allow
 */
record Audience(@Nullable Table table, boolean restricted, long players, int owner) {
    static final int ALL_SEEING = -1;
    static final Audience NOBODY = new Audience(null, true, 0, 0);

    private static final int[] NO_TYPES = {};

    /** Most entities are like many others, so their audience is shared, and finding it allocates nothing. */
    static final class Pool {
        private final Audience[] recent = new Audience[256];

        Pool() {
            Arrays.fill(recent, NOBODY);
        }

        Audience of(Table table, boolean restricted, long players, int owner) {
            int slot = (int) Hashing.combine(Hashing.combine(table.number(), players), owner) & (recent.length - 1);
            Audience known = recent[slot];
            if (known.table != table
                    || known.restricted != restricted
                    || known.players != players
                    || known.owner != owner) {
                recent[slot] = new Audience(table, restricted, players, owner);
            }
            return recent[slot];
        }
    }

    int[] types() {
        return table == null ? NO_TYPES : table.types();
    }

    boolean hidesLiving() {
        return restricted && table != null;
    }

    boolean includesSameAs(Audience other) {
        return restricted == other.restricted && players == other.players;
    }

    boolean includes(int player) {
        return !restricted
                || (player == ALL_SEEING ? table != null : player != 0 && (players >>> (player - 1) & 1) != 0);
    }

    /** Whether the player gets this component of the entity, if it has one. */
    boolean shows(@Nullable Records component, int player) {
        return component != null
                && includes(player)
                && (component.scope == Scope.SHARED || player == ALL_SEEING || (player != 0 && owner == player));
    }

    boolean has(int type) {
        return table != null && table.has(type);
    }
}
