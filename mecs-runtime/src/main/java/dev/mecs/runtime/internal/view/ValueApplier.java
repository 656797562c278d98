package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.command.CommandApplier;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.delta.BitReader;
import dev.mecs.runtime.internal.delta.ColumnLanes;
import dev.mecs.runtime.internal.delta.Extrapolator;
import dev.mecs.runtime.internal.delta.LowBits;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.delta.Subsets;
import dev.mecs.runtime.internal.delta.WholeRecords;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies the sections of a delta that change values, for up to 64 entities at a time. */
final class ValueApplier {
    private static final int MAX_BLOCKS = EntityIndex.MAX_ENTITIES / RecordLanes.SLOTS;

    private final Store store;
    private final CommandApplier commands;
    private final ComponentTimers timers;
    private final DeltaCheck check;
    private final BitReader bits = new BitReader();
    private final IdList indices = new IdList();
    private final WholeRecords wholeRecords;
    private final int[] codes;
    // The group's entities as runs of neighbouring rows: where each run starts in the store, and its rows.
    private final int[] runLocations = new int[RecordLanes.SLOTS];
    private final int[] runLengths = new int[RecordLanes.SLOTS];
    private int runs;
    // The numbers of the columns that may have changed in the group.
    private final IdList changed = new IdList();
    private Extrapolator extrapolator = new Extrapolator();
    private boolean chained;

    ValueApplier(World world, @Nullable RecordLanes[] byNumber, DeltaCheck check) {
        store = world.store();
        commands = world.applier();
        timers = world.timers();
        this.check = check;
        wholeRecords = new WholeRecords(byNumber.length);
        codes = RecordLanes.newCodes(byNumber);
    }

    /** Goes on with the chain of deltas that the applier from before a reload was following. */
    void takeOver(ValueApplier old) {
        extrapolator = old.extrapolator;
    }

    /** Starts a delta, of any kind. */
    void begin(DeltaHeader header) {
        chained = header.isChained();
        extrapolator.begin(chained, header.tick());
    }

    /** Applies the end of a whole state. */
    void applySingletons(ByteReader in, List<RecordLanes> singletons) {
        bits.from(in);
        wholeRecords.begin();
        for (RecordLanes singleton : singletons) {
            wholeRecords.read(bits, singleton, codes);
            findSingletons();
            changed.clear();
            for (int column = 0; column < singleton.columns().length; column++) changed.add(column);
            storeGroup(singleton, 1);
        }
        bits.finish();
    }

    /**
     * Applies one type's section.
     *
     * @param holders the entities that have the component, or index 0 for a singleton
     * @param restated the entities that the delta has an entry for
     */
    void applySection(ByteReader in, RecordLanes type, RowSet holders, RowSet restated) {
        bits.from(in);
        readIndices(holders, restated, type.component().singleton());
        for (int from = 0; from < indices.size(); from += RecordLanes.SLOTS) {
            int count = Math.min(RecordLanes.SLOTS, indices.size() - from);
            if (chained) extrapolator.select(type.number(), type.count(), indices, from, count);
            if (type.isDeadline()) applyDeadlines(type, from, count);
            else applyValues(type, from, count);
        }
        bits.finish();
    }

    private void readIndices(RowSet holders, RowSet restated, boolean singleton) {
        indices.clear();
        for (int block = bits.number(MAX_BLOCKS - 1); ; block += 1 + bits.number(MAX_BLOCKS - block)) {
            int base = block * RecordLanes.SLOTS;
            long candidates = holders.word(base) & ~(singleton ? 0 : restated.word(base));
            long chosen = Subsets.read(bits, candidates);
            if (chosen == 0) {
                return;
            }
            indices.addBits(base, chosen);
        }
    }

    private void applyDeadlines(RecordLanes type, int from, int count) {
        EntityIndex entities = store.entities();
        for (int slot = 0; slot < count; slot++) {
            type.putDeadline(codes, slot, timers.deadline(entities.slotOf(indices.get(from + slot)), type.type()));
        }
        readLanes(type.columns()[0], count);
        for (int slot = 0; slot < count; slot++) {
            commands.setDeadline(entities.aliveAt(indices.get(from + slot)), type.type(), type.deadline(codes, slot));
        }
    }

    private void applyValues(RecordLanes type, int from, int count) {
        ColumnSet values = store.columnSets().values(type.type());
        if (type.component().singleton()) findSingletons();
        else findRuns(values, from, count);
        boolean needsAll = check.looksAt(type);
        changed.clear();
        for (int number = 0; number < type.columns().length; number++) {
            ColumnLanes column = type.columns()[number];
            boolean changes = column.laneCount > 1
                    || !(chained ? Extrapolator.changesNothing(bits) : LowBits.changesNothing(bits));
            if (changes) changed.add(number);
            if (needsAll || column.laneCount > 1 || (changes && (chained || !LowBits.replacesAll(bits)))) {
                for (int run = 0, slot = 0; run < runs; slot += runLengths[run++]) {
                    column.load(values, runLocations[run], runLengths[run], codes, slot);
                }
            }
            readLanes(column, count);
        }
        storeGroup(type, count);
    }

    private void readLanes(ColumnLanes column, int count) {
        for (int lane = column.firstLane; lane < column.firstLane + column.laneCount; lane++) {
            if (chained) extrapolator.read(bits, codes, lane);
            else LowBits.read(bits, codes, lane * RecordLanes.SLOTS, count);
        }
    }

    private void findSingletons() {
        runs = 1;
        runLocations[0] = Store.SINGLETONS;
        runLengths[0] = 1;
    }

    private void findRuns(ColumnSet values, int from, int count) {
        EntityIndex entities = store.entities();
        runs = 0;
        for (int done = 0; done < count; ) {
            int location = entities.locateIndex(indices.get(from + done));
            ByteReader.require(location >= 0 && values.isAt(location), "A delta changes what the view does not have.");
            int most = Math.min(count - done, Page.ROWS - Page.rowOf(location));
            int rows = 1;
            while (rows < most && entities.locateIndex(indices.get(from + done + rows)) == location + rows) {
                rows++;
            }
            runLocations[runs] = location;
            runLengths[runs++] = rows;
            done += rows;
        }
    }

    private void storeGroup(RecordLanes type, int count) {
        check.records(type, codes, count);
        ColumnSet values = store.columnSets().values(type.type());
        for (int run = 0, slot = 0; run < runs; slot += runLengths[run++]) {
            Page page = store.pageOf(runLocations[run]);
            int first = Page.rowOf(runLocations[run]);
            updateRelations(type.type(), page, first, runLengths[run], false);
            for (int i = 0; i < changed.size(); i++) {
                type.columns()[changed.get(i)].store(values, runLocations[run], runLengths[run], codes, slot);
            }
            updateRelations(type.type(), page, first, runLengths[run], true);
            Objects.requireNonNull(page.tableColumns(type.type())).markChanged(page.tableRow(first), runLengths[run]);
        }
        store.noteEdit();
    }

    private void updateRelations(int type, Page page, int first, int rows, boolean present) {
        for (int row = first; store.relations().of(type).length > 0 && row < first + rows; row++) {
            store.relations().update(type, page, row, present);
        }
    }
}
