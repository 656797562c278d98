package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The seats and player numbers of a room, which its save holds beside the world's state.
 *
 * @param numbers the players' numbers that have been used, starting with the one that has been free longest; or null if
 *     the save does not say
 */
public record SavedRoom(List<SavedSeat> seats, @Nullable List<PlayerNumber> numbers, boolean paused) {

    /** Stands for a snapshot that has no seats in it. */
    public static final SavedRoom UNKNOWN = new SavedRoom(List.of(), null, false);

    private static final String MAGIC = "MECSSEAT";

    /** Raise it with any change that this release could not read, and keep reading the earlier ones. */
    private static final int VERSION = 2;

    /** A number that has been used, and the account that had it last, unless that was a guest. */
    public record PlayerNumber(int player, @Nullable String account, boolean settling) {}

    public byte[] encode() {
        ByteWriter out = new ByteWriter();
        out.append(MAGIC.getBytes(StandardCharsets.US_ASCII), 0, MAGIC.length());
        out.fixed(Integer.BYTES, VERSION);
        out.varint(seats.size());
        for (SavedSeat seat : seats) {
            out.varint(seat.player());
            out.text(seat.account());
            out.text(seat.ticket());
            out.varint(seat.lastDelta());
            seat.reliable().writeTo(out);
            out.varint(seat.reliable().neverSent());
            out.flag(seat.waiting());
            out.varint(seat.ids().length);
            out.append(seat.ids(), 0, seat.ids().length);
        }
        out.varint(Objects.requireNonNull(numbers).size());
        for (PlayerNumber number : numbers) {
            out.varint(number.player);
            out.flag(number.account != null);
            if (number.account != null) out.text(number.account);
            out.flag(number.settling);
        }
        out.flag(paused);
        out.fixed(Integer.BYTES, crc(out.array(), out.size()));
        return out.toArray();
    }

    /** Throws {@link IllegalArgumentException} for bytes that no release has written. */
    public static SavedRoom decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        ByteReader.require(
                new String(in.bytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC), "It holds no seats.");
        long version = in.fixed(Integer.BYTES);
        ByteReader.require(version >= 1 && version <= VERSION, "It is from a newer MECS.");
        List<SavedSeat> seats = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            seats.add(readSeat(in, version));
        }
        SavedRoom room =
                version == 1 ? new SavedRoom(seats, null, false) : new SavedRoom(seats, readNumbers(in), in.flag());
        int expected = crc(bytes, bytes.length - in.remaining());
        ByteReader.require((int) in.fixed(Integer.BYTES) == expected, "Its checksum is wrong.");
        in.requireEnd();
        room.checkPlayers();
        return room;
    }

    private void checkPlayers() {
        Set<Integer> seated = new HashSet<>();
        for (SavedSeat seat : seats) {
            ByteReader.require(seat.player() != 0 || !seat.waiting(), "A watcher is waiting for a player's number.");
            ByteReader.require(
                    seat.player() == 0 || seat.waiting() || seated.add(seat.player()), "Two seats have one player.");
        }
        Set<Integer> used = new HashSet<>();
        for (PlayerNumber number : Objects.requireNonNullElse(numbers, List.<PlayerNumber>of())) {
            ByteReader.require(
                    number.player != 0 && used.add(number.player), "A player's number is 0, or is listed twice.");
        }
    }

    private static SavedSeat readSeat(ByteReader in, long version) {
        int player = in.upTo(FrameWriter.MAX_PLAYERS);
        String account = in.text();
        String ticket = in.text();
        long lastDelta = in.varint();
        ReliableChannel reliable = ReliableChannel.read(in);
        if (version == 1) return new SavedSeat(player, account, ticket, lastDelta, reliable, false, new byte[0]);
        reliable.neverSent(in.upTo(reliable.backlog()));
        return new SavedSeat(player, account, ticket, lastDelta, reliable, in.flag(), in.bytes(in.count()));
    }

    private static List<PlayerNumber> readNumbers(ByteReader in) {
        List<PlayerNumber> numbers = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            numbers.add(new PlayerNumber(in.upTo(FrameWriter.MAX_PLAYERS), in.flag() ? in.text() : null, in.flag()));
        }
        return numbers;
    }

    private static int crc(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
