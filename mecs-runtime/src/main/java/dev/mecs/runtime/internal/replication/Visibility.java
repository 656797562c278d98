package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.storage.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Says which players {@code VisibleTo} allows to see an entity, and who owns it. Player 0 only watches, and
 * {@link #ALL_SEEING} gets whatever any player could.
 *
 * @param table where the entity is, or null if it is not alive
 * @param restricted whether it or an ancestor has {@code VisibleTo}. {@code players} are those that all of these allow
 */
record Visibility(@Nullable Table table, boolean restricted, long players, int owner) {
    static final int ALL_SEEING = -1;
    static final Visibility NOBODY = new Visibility(null, true, 0, 0);

    private static final int[] NO_TYPES = {};

    /** Shares equal instances. Most entities are like many others, so a lookup seldom allocates. */
    static final class Cache {
        private final Visibility[] recent = new Visibility[256];

        Cache() {
            Arrays.fill(recent, NOBODY);
        }

        Visibility of(Table table, boolean restricted, long players, int owner) {
            int bucket = (int) Hashing.combine(Hashing.combine(table.number(), players), owner) & (recent.length - 1);
            Visibility known = recent[bucket];
            if (known.table != table
                    || known.restricted != restricted
                    || known.players != players
                    || known.owner != owner) {
                recent[bucket] = new Visibility(table, restricted, players, owner);
            }
            return recent[bucket];
        }
    }

    /** The components that are not toggled. */
    int[] types() {
        return table == null ? NO_TYPES : table.types();
    }

    boolean includesSameAs(Visibility other) {
        return restricted == other.restricted && players == other.players;
    }

    boolean includes(int player) {
        return !restricted
                || (player == ALL_SEEING ? table != null : player != 0 && (players >>> (player - 1) & 1) != 0);
    }

    boolean has(int type) {
        return table != null && table.has(type);
    }
}
