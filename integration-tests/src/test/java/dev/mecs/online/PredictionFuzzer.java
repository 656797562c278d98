package dev.mecs.online;

import dev.mecs.testing.Fuzzer;
import java.util.List;

/**
 * Damages the deltas of a real server on their way to a client that predicts and fires, so that it reaches their exact
 * values, ids and waiting commands. The client plays on or refuses the delta. An input is a list of edits of three
 * bytes: which fragment, where in it, and what to flip.
 */
public final class PredictionFuzzer extends Fuzzer {
    private static final int FRAMES = 24;
    private static final int FRAGMENT = 1;
    private static final int EDIT_SIZE = 3;

    private int fragments;

    public static void main(String[] args) throws Exception {
        new PredictionFuzzer().writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        new PredictionFuzzer().feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        return List.of(new byte[2 * EDIT_SIZE]);
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        try (RaceTrack track = new RaceTrack(1, 60)) {
            Driver driver = track.network.own(new Driver(track.network.client(), RaceTrack.RULES));
            track.drivers.add(driver);
            track.until(driver::isPredicting);
            driver.steer(1, 1, true);
            track.frames(6);
            fragments = 0;
            track.network.interceptor = (datagram, delivery) -> damage(datagram, input);
            for (int frame = 0; frame < FRAMES && driver.view.disconnected().isEmpty(); frame++) {
                if (frame % 5 == 0) driver.drop();
                track.frames(1);
            }
            return driver.view.disconnected().isEmpty();
        } catch (IllegalArgumentException refusal) {
            return false;
        }
    }

    /** An edit of three zeros changes nothing, and nearly any other does. */
    private boolean damage(byte[] datagram, byte[] edits) {
        if (datagram[0] != FRAGMENT) return false;
        for (int at = 0; at + EDIT_SIZE <= edits.length; at += EDIT_SIZE) {
            if ((edits[at] & 15) == fragments) {
                int fromEnd = ((edits[at] & 0xF0) << 4 | (edits[at + 1] & 0xFF)) % datagram.length;
                datagram[datagram.length - 1 - fromEnd] ^= (byte) (edits[at] ^ edits[at + 1] ^ edits[at + 2]);
            }
        }
        fragments++;
        return false;
    }
}
