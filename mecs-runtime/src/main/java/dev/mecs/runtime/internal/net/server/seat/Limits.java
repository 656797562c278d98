package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.FrameWriter;
import java.util.concurrent.TimeUnit;

/**
 * A server's limits and timeouts. Times are in nanoseconds. The server's builder fills one in, and each server has a
 * copy.
 */
public final class Limits {
    public int connections = 4096;
    public int connectionsPerAddress = 256;
    public int handshakes = 256;
    public int rooms = 1024;
    public int savedRooms = 100_000;
    public int playersPerRoom = FrameWriter.MAX_PLAYERS;
    public int inputsPerSecond = 1000;
    public int backlogBytes = 4 << 20;
    public int updatesPerSecond = 60;
    public int bytesPerSecond = Integer.MAX_VALUE;
    public long timeout = TimeUnit.SECONDS.toNanos(10);
    public long seatHold = TimeUnit.SECONDS.toNanos(30);
    public long emptyRoomHold = TimeUnit.SECONDS.toNanos(60);
    public long saveEvery = TimeUnit.SECONDS.toNanos(5);

    public Limits copy() {
        Limits copy = new Limits();
        copy.connections = connections;
        copy.connectionsPerAddress = connectionsPerAddress;
        copy.handshakes = handshakes;
        copy.rooms = rooms;
        copy.playersPerRoom = playersPerRoom;
        copy.inputsPerSecond = inputsPerSecond;
        copy.backlogBytes = backlogBytes;
        copy.updatesPerSecond = updatesPerSecond;
        copy.bytesPerSecond = bytesPerSecond;
        copy.timeout = timeout;
        copy.seatHold = seatHold;
        copy.emptyRoomHold = emptyRoomHold;
        copy.savedRooms = savedRooms;
        copy.saveEvery = saveEvery;
        return copy;
    }
}
