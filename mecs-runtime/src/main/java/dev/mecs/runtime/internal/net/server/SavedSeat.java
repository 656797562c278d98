package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.net.Exchange;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * What lets a client return to its seat after the server has restarted.
 *
 * @param ticket the hash of the client's
 */
public record SavedSeat(int player, String account, String ticket, long lastDelta, Exchange exchange) {
    private static final String MAGIC = "MECSSEAT";

    /** Raise it with any change that this release could not read, and keep reading the earlier ones. */
    private static final int VERSION = 1;

    public static byte[] encode(List<SavedSeat> seats) {
        ByteWriter out = new ByteWriter();
        out.append(MAGIC.getBytes(StandardCharsets.US_ASCII), 0, MAGIC.length());
        out.fixed(Integer.BYTES, VERSION);
        out.varint(seats.size());
        for (SavedSeat seat : seats) {
            out.varint(seat.player);
            out.text(seat.account);
            out.text(seat.ticket);
            out.varint(seat.lastDelta);
            seat.exchange.writeTo(out);
        }
        out.fixed(Integer.BYTES, crc(out.array(), out.size()));
        return out.toArray();
    }

    /** Throws {@link IllegalArgumentException} for bytes that {@link #encode} did not give. */
    public static List<SavedSeat> decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        ByteReader.require(
                new String(in.bytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC), "It holds no seats.");
        ByteReader.require(in.fixed(Integer.BYTES) == VERSION, "It is from a newer MECS.");
        List<SavedSeat> seats = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            seats.add(new SavedSeat(
                    in.upTo(FrameWriter.MAX_PLAYERS), in.text(), in.text(), in.varint(), Exchange.read(in)));
        }
        int expected = crc(bytes, bytes.length - in.remaining());
        ByteReader.require((int) in.fixed(Integer.BYTES) == expected, "Its checksum is wrong.");
        in.requireEnd();
        return seats;
    }

    private static int crc(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
