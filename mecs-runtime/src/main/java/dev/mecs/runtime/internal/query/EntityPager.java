package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RelationIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.storage.TableColumns;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.schema.Probe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lists entities a page at a time for the inspector, in the order of their indices, without listing or sorting the
 * others.
 */
public final class EntityPager {
    private final Store store;
    private final AccessScope scope;
    private final RelationIndex children;

    public EntityPager(AccessScope scope) {
        this.store = scope.store();
        this.scope = scope;
        children = store.relations().of(store.childOf().type())[0];
    }

    public Probe.Slice matching(int[] with, int[] without, int offset, int limit) {
        return entered(() -> {
            TableFilter filter = TableFilter.of(store, with, without);
            boolean[] matches = new boolean[store.archetypes().size()];
            BitSet singles = new BitSet();
            int total = 0;
            for (Table table : store.tables()) {
                if (!filter.matches(table)) continue;
                matches[table.number()] = !filter.isByRow();
                total += filter.count(table);
                int row = filter.isByRow() ? filter.nextRow(table, 0) : table.size();
                for (; row < table.size(); row = filter.nextRow(table, row + 1)) {
                    singles.set(store.entities().slotOf(store.entityAt(table, row)));
                }
            }
            return scan(matches, singles, total, offset, limit);
        });
    }

    public Probe.Slice children(long parent, int offset, int limit) {
        return entered(() -> parent == 0 ? roots(offset, limit) : holders(parent, offset, limit));
    }

    private Probe.Slice roots(int offset, int limit) {
        boolean[] matches = new boolean[store.archetypes().size()];
        BitSet orphans = new BitSet();
        int total = 0;
        for (Table table : store.tables()) {
            TableColumns links = table.find(children.columnSet());
            matches[table.number()] = links == null && !table.holdsSingletons();
            total += matches[table.number()] ? table.size() : 0;
            for (int at = 0; links != null && at < table.pageCount(); at++) {
                addOrphans(table.page(at), links, orphans);
            }
        }
        return scan(matches, orphans, total + orphans.cardinality(), offset, limit);
    }

    /** A {@code ChildOf} may name no entity. */
    private void addOrphans(Page page, TableColumns links, BitSet orphans) {
        for (int row = 0, rows = page.size(); row < rows; row++) {
            if (page.get(links, row, children.column(), 0) == 0) {
                orphans.set(page.entitySlot(row));
            }
        }
    }

    private Probe.Slice holders(long parent, int offset, int limit) {
        BitSet slots = new BitSet();
        if (store.entities().locate(parent) >= 0) {
            children.mark(store.entities().slotOf(parent), slots);
        }
        List<Entity> found = new ArrayList<>();
        for (int slot = atRank(slots, offset); slot >= 0 && found.size() < limit; slot = slots.nextSetBit(slot + 1)) {
            found.add(Entity.fromBits(store.entities().handle(slot)));
        }
        return new Probe.Slice(slots.cardinality(), List.copyOf(found));
    }

    /** The set bit that has {@code rank} others before it, or -1. */
    private static int atRank(BitSet bits, int rank) {
        long[] words = bits.toLongArray();
        int word = 0;
        int toSkip = rank;
        while (word < words.length && Long.bitCount(words[word]) <= toSkip) {
            toSkip -= Long.bitCount(words[word++]);
        }
        int bit = bits.nextSetBit(word * Long.SIZE);
        for (; bit >= 0 && toSkip > 0; toSkip--) {
            bit = bits.nextSetBit(bit + 1);
        }
        return bit;
    }

    /** Walks the index from its nearer end, for the {@code total} entities of some tables and a few others. */
    private Probe.Slice scan(boolean[] tables, BitSet others, int total, int offset, int limit) {
        int wanted = Math.min(limit, total - offset);
        if (wanted <= 0) {
            return new Probe.Slice(total, List.of());
        }
        BitSet pages = pagesOf(tables);
        EntityIndex entities = store.entities();
        boolean backward = offset > total / 2;
        int step = backward ? -1 : 1;
        int toSkip = backward ? total - offset - wanted : offset;
        List<Entity> found = new ArrayList<>();
        for (int index = backward ? entities.slotLimit() - 1 : 0; found.size() < wanted; index += step) {
            int location = entities.locateIndex(index);
            if (location >= 0 && (pages.get(location >> Page.SHIFT) || others.get(index)) && toSkip-- <= 0) {
                found.add(Entity.fromBits(entities.handle(index)));
            }
        }
        Collections.sort(found);
        return new Probe.Slice(total, List.copyOf(found));
    }

    private BitSet pagesOf(boolean[] tables) {
        BitSet pages = new BitSet();
        for (Table table : store.tables()) {
            for (int at = 0; tables[table.number()] && at < table.pageCount(); at++) {
                pages.set(table.page(at).id());
            }
        }
        return pages;
    }

    public boolean hasChildren(long entity) {
        return entered(() -> store.entities().locate(entity) >= 0
                && children.hasHolders(store.entities().slotOf(entity)));
    }

    /** The handle of the live entity with that index, or 0. */
    public long atIndex(int index) {
        return entered(() -> index < 0 ? 0 : store.entities().aliveAt(index));
    }

    private <T> T entered(Supplier<T> read) {
        scope.enter();
        try {
            return read.get();
        } finally {
            scope.exit();
        }
    }
}
