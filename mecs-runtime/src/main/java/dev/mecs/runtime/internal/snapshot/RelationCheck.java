package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.TableData;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.RelationField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a snapshot with a {@code @Relation} to a handle that a later spawn could get, since the reverse index would
 * miss that reference. Only an edited or converted snapshot can have one. A file does not say which fields are
 * relations, so this runs at the restore, when the game is known.
 */
public final class RelationCheck {
    private final StoreData store;
    private @Nullable BitSet free;

    private RelationCheck(StoreData store) {
        this.store = store;
    }

    /** The data must have passed {@link SnapshotCheck}, and be in the game's own types. */
    public static void check(StoreData store, TypeRegistry registry) {
        RelationCheck check = new RelationCheck(store);
        for (TableData table : store.tablesAndToggled()) {
            int offset = Integer.BYTES;
            for (int type : table.types()) {
                ComponentFactory<?> component = (ComponentFactory<?>) registry.factory(type);
                for (RelationField relation : component.links()) {
                    check.column(table, offset + relation.column().offset(), component, relation);
                }
                offset += component.size();
            }
        }
    }

    private void column(TableData table, int offset, ComponentFactory<?> component, RelationField relation) {
        table.forEachHandle(offset, (holder, target) -> {
            if (target != 0 && !hasExisted((int) target, (int) (target >>> 32))) {
                throw new MigrationException(
                        List.of(component.name() + "." + relation.column().name() + " of "
                                + Entity.fromBits(store.handle(holder)) + " links to " + Entity.fromBits(target)
                                + ", which has never existed"),
                        "Link to an entity of the snapshot, or to Entity.NONE.");
            }
        });
    }

    private boolean hasExisted(int index, int generation) {
        int[] generations = store.generations();
        if (index < 0 || index >= generations.length || generation < 1) {
            return false;
        }
        if (free == null) {
            free = new BitSet();
            Arrays.stream(store.free()).forEach(free::set);
        }
        return generation < generations[index] || (generation == generations[index] && !free.get(index));
    }
}
