package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Owner;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.history.History;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.ToggledData;
import java.util.List;

/**
 * Computes facts about a whole store that a server needs, such as the size of a snapshot. The caller holds the
 * simulation's lock, between ticks.
 */
public final class StoreSummary {
    private StoreSummary() {}

    /** About how much heap a snapshot takes. */
    public static long snapshotBytes(World world) {
        Store store = world.store();
        History history = world.history();
        long bytes = (long) store.entities().slotLimit() * Integer.BYTES + (history == null ? 0 : history.bytes());
        for (Table table : store.tables()) {
            long rowSize = Integer.BYTES;
            for (int type : table.types()) {
                rowSize += store.typeRegistry().schemaCodec().layout(type).size();
            }
            bytes += rowSize * table.size();
        }
        for (int type : store.columnSets().toggled()) {
            long rowSize =
                    (long) Integer.BYTES + store.columnSets().values(type).size();
            bytes += rowSize * ToggledData.count(store, type);
        }
        return bytes;
    }

    /** Whether any entity has {@link VisibleTo}. */
    public static boolean hidesEntities(Store store) {
        int type = store.typeRegistry().component(VisibleTo.class);
        List<Table> tables = store.tables();
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).size() > 0 && tables.get(i).has(type)) return true;
        }
        return false;
    }

    /** The players that own an entity or are alone in seeing one, with bit n - 1 set for player n. */
    public static long playersWithEntities(Store store) {
        ColumnSet owner = store.columnSets().values(store.typeRegistry().component(Owner.class));
        ColumnSet visible = store.columnSets().values(store.typeRegistry().component(VisibleTo.class));
        long players = 0;
        for (Table table : store.tables()) {
            boolean hidden = table.has(visible.type());
            for (int row = 0; (hidden || table.has(owner.type())) && row < table.size(); row++) {
                long entity = store.entityAt(table.page(row >>> Page.SHIFT), Page.rowOf(row));
                long player = store.firstCell(entity, owner);
                players |= player >= 1 && player <= FrameWriter.MAX_PLAYERS ? 1L << (player - 1) : 0;
                long viewers = hidden ? viewers(store, entity, visible) : 0;
                players |= Long.bitCount(viewers) == 1 ? viewers : 0;
            }
        }
        return players;
    }

    /** A player sees an entity only if it sees all its ancestors too. */
    private static long viewers(Store store, long entity, ColumnSet visible) {
        long viewers = -1;
        for (long at = entity; at != 0; at = store.parentOf(at)) {
            if (store.pageOf(store.entities().locate(at)).table().has(visible.type())) {
                viewers &= store.firstCell(at, visible);
            }
        }
        return viewers;
    }
}
