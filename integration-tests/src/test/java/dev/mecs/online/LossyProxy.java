package dev.mecs.online;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes one client's UDP packets to a server on loopback and back, and loses, doubles and swaps some. */
final class LossyProxy implements AutoCloseable {
    final AtomicInteger dropped = new AtomicInteger();
    volatile SocketAddress server;

    /** The chance of each fault. */
    volatile double faults;

    private final DatagramSocket front = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final DatagramSocket back = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private volatile SocketAddress client;

    LossyProxy(SocketAddress server) throws SocketException {
        this.server = server;
        new Thread(() -> pass(front, back)).start();
        new Thread(() -> pass(back, front)).start();
    }

    InetSocketAddress address() {
        return (InetSocketAddress) front.getLocalSocketAddress();
    }

    private void pass(DatagramSocket from, DatagramSocket to) {
        Random random = new Random(1);
        Deque<DatagramPacket> held = new ArrayDeque<>();
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                from.receive(packet);
                if (from == front) client = packet.getSocketAddress();
                packet.setSocketAddress(from == front ? server : client);
                if (random.nextDouble() < faults) {
                    dropped.incrementAndGet();
                    continue;
                }
                held.push(packet);
                if (random.nextDouble() < faults) held.push(packet);
                while (!held.isEmpty() && random.nextDouble() >= faults) to.send(held.pop());
            }
        } catch (IOException closed) {
            close();
        }
    }

    @Override
    public void close() {
        front.close();
        back.close();
    }
}
