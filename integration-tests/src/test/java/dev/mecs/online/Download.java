package dev.mecs.online;

/** A download that shares the path to the clients. Its window grows and halves as TCP Reno's does. */
final class Download {
    private static final int PACKET = 1400;

    long bytes;
    boolean stopped;

    private final SimulatedNetwork network;
    private double window = 10;
    private double threshold = Double.MAX_VALUE;
    private int inFlight;
    private long lastCut = -1;

    Download(SimulatedNetwork network) {
        this.network = network;
        fillWindow();
    }

    private void fillWindow() {
        for (; !stopped && inFlight + 1 <= window; inFlight++) {
            long sentAt = network.now();
            network.sendOther(PACKET, arrived -> acknowledge(sentAt, arrived));
        }
    }

    private void acknowledge(long sentAt, boolean arrived) {
        inFlight--;
        if (arrived) {
            bytes += PACKET;
            window += window < threshold ? 1 : 1 / window;
        } else if (sentAt > lastCut) {
            lastCut = network.now();
            threshold = Math.max(2, window / 2);
            window = threshold;
        }
        fillWindow();
    }
}
