package dev.mecs.behaviour.bytes;

import dev.mecs.behaviour.market.MarketGame.Bell;
import dev.mecs.behaviour.market.MarketGame.Closed;
import dev.mecs.behaviour.market.MarketGame.Cry;
import dev.mecs.behaviour.market.MarketGame.Ledger;
import dev.mecs.behaviour.market.MarketGame.Lot;
import dev.mecs.behaviour.market.MarketGame.Pay;
import dev.mecs.behaviour.market.MarketGame.Scales;
import dev.mecs.behaviour.market.MarketGame.Stall;
import dev.mecs.behaviour.market.MarketGame.Ware;
import dev.mecs.behaviour.market.MarketGameRegistry;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.bytes.RecordBytes;
import java.util.List;
import java.util.stream.Stream;
import net.openhft.chronicle.bytes.Bytes;

/** The kinds of bytes that a host may have, and records of every kind to put in them. */
final class Stores {
    static final RecordBytes MARKET = RecordBytes.of(MarketGameRegistry.get());

    /** Its arrays make it equal to no other. */
    static final Stall STALL = new Stall(
            "Zo\u00eb's",
            Ware.WOOL,
            new Lot(Ware.SALT, (short) -3),
            new Lot[] {new Lot(Ware.WOOL, (short) 9)},
            new float[] {0.5f, Float.NaN});

    static final List<Object> RECORDS = List.of(
            new Scales(true, (byte) -1, (short) 300, '\uffff', Integer.MIN_VALUE, -5L << 40, -0f, Math.PI),
            new Closed(),
            new Ledger(77, Entity.NONE),
            new Pay(Entity.fromBits(3L << 32 | 9), 12),
            new ChildOf(Entity.fromBits(1L << 32)),
            new Bell(3),
            new Cry("\u00e9p\u00e9e"));

    private Stores() {}

    /** The elastic ones start too small for anything. The caller releases each. */
    static Stream<Bytes<?>> all() {
        return Stream.of(
                Bytes.allocateElasticOnHeap(1),
                Bytes.allocateElasticDirect(1),
                Bytes.allocateDirect(1 << 20),
                Bytes.wrapForWrite(new byte[1 << 20]));
    }

    static byte[] encode(RecordBytes codec, Object record) {
        Bytes<?> bytes = Bytes.allocateElasticOnHeap();
        codec.write(bytes, record);
        return bytes.toByteArray();
    }
}
