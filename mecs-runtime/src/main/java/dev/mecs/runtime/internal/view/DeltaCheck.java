package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.LittleEndian;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.spi.ComponentFactory;

/** Refuses what a delta from another process may hold, but no simulation could have written. */
final class DeltaCheck {
    /** A view keeps arrays by entity index, so this bounds what one delta can make it allocate. */
    static final int MAX_INDICES = 1 << 22;

    private static final String TOO_MANY = "A room may have at most " + MAX_INDICES + " entities.";

    private final SchemaCodec codec;

    DeltaCheck(SchemaCodec codec) {
        this.codec = codec;
    }

    static void index(int index) {
        ByteReader.require(index >= 0 && index < MAX_INDICES, TOO_MANY);
    }

    void record(int type, ComponentFactory<?> component, byte[] bytes, int at) {
        codec.layout(type).check(bytes, at, 1);
        for (int i = 0; i < component.links().size(); i++) {
            index(LittleEndian.getInt(
                    bytes, at + component.links().get(i).column().offset()));
        }
    }
}
