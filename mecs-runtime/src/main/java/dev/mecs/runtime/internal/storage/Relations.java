package dev.mecs.runtime.internal.storage;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.RelationField;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a reverse index for each {@code @Relation} field of a game. The entity whose component has the field is the
 * <i>holder</i>, and the one that it names is the <i>target</i>.
 *
 * <p>A holder is in a target's list exactly while it refers to it and both are alive.
 */
public final class Relations {
    private static final RelationIndex[] NONE = {};

    private final Store store;
    private final RelationIndex[] all;
    private final RelationIndex[][] byType;
    private final LongList descendants = new LongList();
    private boolean everLinked;

    Relations(Store store) {
        this.store = store;
        List<RelationIndex> found = new ArrayList<>();
        byType = new RelationIndex[store.typeRegistry().size()][];
        for (int type = 0; type < byType.length; type++) {
            int first = found.size();
            if (store.typeRegistry().factory(type) instanceof ComponentFactory<?> component) {
                for (RelationField link : component.links()) {
                    found.add(new RelationIndex(
                            store.columnSets().values(type),
                            link,
                            store.typeRegistry().isMirrored(type)));
                }
            }
            byType[type] = found.subList(first, found.size()).toArray(NONE);
        }
        all = found.toArray(new RelationIndex[0]);
    }

    public RelationIndex[] all() {
        return all;
    }

    public RelationIndex[] of(int type) {
        return byType[type];
    }

    public boolean hasHolders(int target) {
        for (int i = 0; everLinked && i < all.length; i++) {
            if (all[i].hasHolders(target)) return true;
        }
        return false;
    }

    /** Appends the entities whose component of that type links to a live target. */
    public void collectHolders(int type, long target, LongList out) {
        for (RelationIndex index : byType[type]) collectHolders(index, target, out);
    }

    /** The same for one field. A mirrored index also lists those that link to other entities of the target's slot. */
    public void collectHolders(RelationIndex index, long target, LongList out) {
        EntityIndex entities = store.entities();
        for (int slot = index.firstHolder(entities.slotOf(target));
                slot != RelationIndex.NONE;
                slot = index.nextHolder(slot)) {
            long holder = entities.handle(slot);
            if (!index.isMirrored() || index.columnSet().get(entities.locate(holder), index.column(), 0) == target) {
                out.add(holder);
            }
        }
    }

    /** The first dead entity that a value links to, or 0. */
    public long deadTarget(FrameRef value) {
        for (RelationIndex index : byType[value.type()]) {
            long target = value.get(index.column(), 0);
            if (target != 0 && store.entities().locate(target) < 0) {
                return target;
            }
        }
        return 0;
    }

    /** Whether giving this value to the holder would make it its own ancestor. */
    public boolean closesCycle(long holder, FrameRef value) {
        if (value.type() != store.childOf().type()) {
            return false;
        }
        RelationIndex children = byType[value.type()][0];
        long ancestor = value.get(children.column(), 0);
        if (ancestor == store.parentOf(holder)) {
            return false;
        }
        // The holder can be an ancestor n steps up only if it has at least n descendants. So the walk up ends when the
        // descendants run out, and costs the lesser of the two counts. Always walking to the root would make growing a
        // deep tree quadratic.
        descendants.clear();
        noteDescendant(children.firstHolder(store.entities().slotOf(holder)));
        while (descendants.size() > 0 && ancestor != 0 && ancestor != holder) {
            int slot = (int) descendants.removeLast();
            noteDescendant(children.nextHolder(slot));
            noteDescendant(children.firstHolder(slot));
            ancestor = store.parentOf(ancestor);
        }
        return ancestor == holder;
    }

    private void noteDescendant(int slot) {
        if (slot != RelationIndex.NONE) {
            descendants.add(slot);
        }
    }

    /** Makes every index afresh from the store's rows. */
    void rebuild() {
        for (RelationIndex index : all) {
            index.clear();
        }
        for (Table table : store.tables()) {
            for (TableColumns columns : table.allTableColumns()) {
                int type = columns.columnSet().type();
                boolean links = columns.columnSet().holdsValues() && byType[type].length > 0;
                for (int row = 0; links && row < table.size(); row++) {
                    Page page = table.page(row >>> Page.SHIFT);
                    if (page.has(type, Page.rowOf(row))) update(type, page, Page.rowOf(row), true);
                }
            }
        }
    }

    /** Adds the links of a row's component to their indices, or removes them. */
    public void update(int type, Page page, int row, boolean linked) {
        for (RelationIndex index : byType[type]) {
            long target = page.get(page.table().tableColumns(index.columnSet()), row, index.column(), 0);
            int slot = store.entities().slotOf(target);
            if (index.isMirrored() ? target == 0 || slot < 0 : store.entities().locate(target) < 0) {
                continue;
            }
            if (linked) {
                everLinked = true;
                index.add(page.entitySlot(row), slot);
            } else {
                index.remove(page.entitySlot(row), slot);
            }
        }
    }
}
