package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.store.RowSet;
import java.util.Objects;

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
    private final News latest;

    DeltaWriter(Ledger ledger, int typeCount) {
        this.ledger = ledger;
        latest = new News(typeCount);
    }

    /** What the ledger's last update holds for a player. It is valid until the next call. */
    News latest(int player) {
        latest.clear();
        latest.add(ledger, player);
        return latest;
    }

    /**
     * Writes what follows the {@link DeltaHeader}: the news, which must reach up to the ledger's last update, or for
     * the other kinds everything.
     */
    void writeBody(ByteWriter out, DeltaKind kind, int player, News news) {
        if (kind == DeltaKind.CHANGES) {
            writeTurnovers(out, news, player);
            writeChangedValues(out, news);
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

    private void writeTurnovers(ByteWriter out, News news, int player) {
        int last = -1;
        for (int index = news.entities.next(0); index >= 0; index = news.entities.next(index + 1)) {
            out.varint(index - last);
            last = index;
            writeEntity(out, index, player);
        }
        out.varint(0);
    }

    /** The generation, or 0 if the player no longer has the entity; then each component, and a zero. */
    void writeEntity(ByteWriter out, int index, int player) {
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

    private void writeChangedValues(ByteWriter out, News news) {
        for (int type = news.types.nextSetBit(0); type >= 0; type = news.types.nextSetBit(type + 1)) {
            Records records = Objects.requireNonNull(ledger.records(type));
            if (records.singleton) {
                writeSingleton(out, records);
            } else {
                writeValues(out, records, news.values(type), news.entities);
            }
        }
    }

    private static void writeSingleton(ByteWriter out, Records singleton) {
        out.varint(singleton.type + 1L);
        singleton.writeTo(out, 0);
    }

    // A value that the player has lost sight of since it changed is left out too: that loss was a turnover.
    private static void writeValues(ByteWriter out, Records records, RowSet changed, RowSet written) {
        int last = -1;
        for (int index = changed.next(0); index >= 0; index = changed.next((index | (Long.SIZE - 1)) + 1)) {
            int base = index & -Long.SIZE;
            long chosen = changed.word(base) & ~written.word(base);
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
