package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.Layout;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RelationField;
import java.util.List;

/**
 * Refuses the values and indices that no simulation could have written, in deltas from another process. Those from this
 * process pass at no cost.
 */
final class DeltaCheck {
    /** A view keeps arrays by entity index, so this bounds what an untrusted delta can make it allocate. */
    private static final int MAX_INDICES = 1 << 22;

    private static final String TOO_MANY = "A room may have at most " + MAX_INDICES + " entities.";

    private final TypeRegistry registry;
    private final boolean trusted;
    private final byte[] record = new byte[Column.MAX_RECORD_SIZE];

    DeltaCheck(TypeRegistry registry, boolean trusted) {
        this.registry = registry;
        this.trusted = trusted;
    }

    void index(int index) {
        ByteReader.require(trusted || (index >= 0 && index < MAX_INDICES), TOO_MANY);
    }

    /** Whether {@link #records} can refuse anything of a component, and so needs all its codes. */
    boolean looksAt(RecordLanes type) {
        return !trusted
                && !(registry.schemaCodec().layout(type.type()).allBitsValid()
                        && type.component().links().isEmpty());
    }

    /** Checks the first slots of an array of a component's codes. */
    void records(RecordLanes type, int[] codes, int count) {
        if (!looksAt(type)) {
            return;
        }
        Layout layout = registry.schemaCodec().layout(type.type());
        List<RelationField> links = type.component().links();
        for (int slot = 0; slot < count; slot++) {
            type.toRecord(codes, slot, record, 0);
            layout.check(record, 0, 1);
            for (int field = 0; field < links.size(); field++) {
                index(LittleEndian.getInt(record, links.get(field).column().offset()));
            }
        }
    }
}
