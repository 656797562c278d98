package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.store.RowSet;
import java.util.List;

/**
 * Encodes what one player may see of a {@link Ledger}. The bytes depend on nothing else, so hidden state cannot show
 * even in their number.
 *
 * <p>A delta is its kind, the tick, a list of whole entities, and for each component a list of values. A list goes by
 * entity index, gives each as the step from the one before, and ends with a zero. Every entry states a result and not a
 * difference, so a delta may be applied to any state that is no older than its base.
 */
final class DeltaWriter {
    private final Ledger ledger;
    private final RowSet written = new RowSet();

    DeltaWriter(Ledger ledger) {
        this.ledger = ledger;
    }

    @SuppressWarnings("EnumOrdinal")
    void write(ByteWriter out, DeltaKind kind, long tick, float speed, int player) {
        out.fixed(1, kind.ordinal() | (speed == 1 ? 0 : DeltaKind.PACED));
        out.varint(tick);
        if (speed != 1) {
            out.fixed(Float.BYTES, Float.floatToIntBits(speed));
        }
        if (kind == DeltaKind.CHANGES) {
            writeTurnovers(out, player);
            writeChangedValues(out, player);
        } else {
            writeEverything(out, player);
        }
        out.varint(0);
    }

    private void writeEverything(ByteWriter out, int player) {
        int last = -1;
        for (int index = 0; index < ledger.indexLimit(); index++) {
            if (ledger.audience(index).includes(player)) {
                out.varint(index - last);
                last = index;
                writeEntity(out, index, player);
            }
        }
        out.varint(0);
        for (Records singleton : ledger.singletons()) {
            writeSingleton(out, singleton);
        }
    }

    private void writeTurnovers(ByteWriter out, int player) {
        written.clear();
        int last = -1;
        for (int number = 0; number < ledger.turnoverCount(); number++) {
            Ledger.Turnover before = ledger.turnover(number);
            if (matters(before, player)) {
                out.varint(before.index - last);
                last = before.index;
                writeEntity(out, before.index, player);
                written.include(before.index);
            }
        }
        out.varint(0);
    }

    /** Whether the player gains or loses the entity, or one of its components. */
    private boolean matters(Ledger.Turnover before, int player) {
        Audience now = ledger.audience(before.index);
        if (!now.includes(player) || !before.audience.includes(player)) {
            return now.includes(player) != before.audience.includes(player);
        }
        return before.generation != ledger.generation(before.index)
                || showsMore(now, before.audience, player)
                || showsMore(before.audience, now, player);
    }

    private boolean showsMore(Audience one, Audience other, int player) {
        for (int type : one.types()) {
            Records records = ledger.records(type);
            if (one.shows(records, player) && !(other.has(type) && other.shows(records, player))) return true;
        }
        return false;
    }

    /** The generation, or 0 if the player no longer has the entity; then each component, and a zero. */
    private void writeEntity(ByteWriter out, int index, int player) {
        Audience audience = ledger.audience(index);
        if (audience.includes(player)) {
            out.varint(ledger.generation(index));
            for (int type : audience.types()) {
                Records records = ledger.records(type);
                if (records != null && audience.shows(records, player)) {
                    out.varint(type + 1L);
                    records.writeTo(out, index);
                }
            }
        }
        out.varint(0);
    }

    private void writeChangedValues(ByteWriter out, int player) {
        List<Records> types = ledger.changedTypes();
        for (int i = 0; i < types.size(); i++) {
            Records records = types.get(i);
            if (!records.singleton) {
                writeValues(out, records, player);
            } else if (records.scope == Scope.SHARED) {
                writeSingleton(out, records);
            }
        }
    }

    private static void writeSingleton(ByteWriter out, Records singleton) {
        out.varint(singleton.type + 1L);
        singleton.writeTo(out, 0);
    }

    private void writeValues(ByteWriter out, Records records, int player) {
        boolean forAll = records.scope == Scope.SHARED && !ledger.hidesEntities();
        int last = -1;
        for (int index = records.changed.next(0);
                index >= 0;
                index = records.changed.next((index | (Long.SIZE - 1)) + 1)) {
            int base = index & -Long.SIZE;
            long chosen = records.changed.word(base) & ~written.word(base);
            for (long left = forAll ? 0 : chosen; left != 0; left &= left - 1) {
                if (!ledger.audience(base + Long.numberOfTrailingZeros(left)).shows(records, player)) {
                    chosen &= ~Long.lowestOneBit(left);
                }
            }
            if (chosen != 0) {
                if (last < 0) {
                    out.varint(records.type + 1L);
                }
                records.writeSteps(out, base, chosen, last);
                last = base + Long.SIZE - 1 - Long.numberOfLeadingZeros(chosen);
            }
        }
        if (last >= 0) {
            out.varint(0);
        }
    }
}
