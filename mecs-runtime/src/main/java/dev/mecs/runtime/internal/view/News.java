package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.store.RowSet;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which entities and values one player must be told of: those that changed, as that player sees them, in one or more
 * updates of a {@link Ledger}. What changed back is still news, so the result suits any state in between.
 */
final class News {
    /** The entities that the player gained or lost, whole or in part. They are written whole. */
    final RowSet entities = new RowSet();

    final BitSet types = new BitSet();
    private final @Nullable RowSet[] values;

    News(int typeCount) {
        values = new RowSet[typeCount];
    }

    /** The entities whose value of a type has changed. A singleton is under 0. */
    RowSet values(int type) {
        RowSet set = values[type];
        if (set == null) {
            set = new RowSet();
            values[type] = set;
        }
        return set;
    }

    void clear() {
        entities.clear();
        for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
            values(type).clear();
        }
        types.clear();
    }

    void addAll(News other) {
        entities.addAll(other.entities);
        for (int type = other.types.nextSetBit(0); type >= 0; type = other.types.nextSetBit(type + 1)) {
            values(type).addAll(other.values(type));
        }
        types.or(other.types);
    }

    /** Adds the ledger's last update. */
    void add(Ledger ledger, int player) {
        for (int number = 0; number < ledger.turnoverCount(); number++) {
            Ledger.Turnover before = ledger.turnover(number);
            if (matters(ledger, before, player)) {
                entities.include(before.index);
            }
        }
        List<Records> changed = ledger.changedTypes();
        for (int i = 0; i < changed.size(); i++) {
            Records records = changed.get(i);
            if (records.scope == Scope.SHARED && (records.singleton || !ledger.hidesEntities())) {
                types.set(records.type);
                values(records.type).addAll(records.changed);
            } else if (!records.singleton) {
                addVisible(ledger, records, player);
            }
        }
    }

    private void addVisible(Ledger ledger, Records records, int player) {
        for (int index = records.changed.next(0); index >= 0; index = records.changed.next(index + 1)) {
            if (ledger.audience(index).shows(records, player)) {
                types.set(records.type);
                values(records.type).include(index);
            }
        }
    }

    /** Whether the player gains or loses the entity, or one of its components. */
    private static boolean matters(Ledger ledger, Ledger.Turnover before, int player) {
        Audience now = ledger.audience(before.index);
        if (!now.includes(player) || !before.audience.includes(player)) {
            return now.includes(player) != before.audience.includes(player);
        }
        return before.generation != ledger.generation(before.index)
                || showsMore(ledger, now, before.audience, player)
                || showsMore(ledger, before.audience, now, player);
    }

    private static boolean showsMore(Ledger ledger, Audience one, Audience other, int player) {
        for (int type : one.types()) {
            Records records = ledger.records(type);
            if (one.shows(records, player) && !(other.has(type) && other.shows(records, player))) return true;
        }
        return false;
    }
}
