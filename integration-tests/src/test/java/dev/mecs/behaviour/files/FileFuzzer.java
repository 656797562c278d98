package dev.mecs.behaviour.files;

import dev.mecs.behaviour.market.Market;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Path;

/** Gives Jazzer the uses of {@link DamageProbe}, which is the seeded run of snapshots and recordings. */
public final class FileFuzzer {
    private static DamageProbe probe;

    private FileFuzzer() {}

    private static boolean recordings() {
        return System.getProperty("mecs.fuzz").equals("recordings");
    }

    public static void main(String[] args) throws IOException {
        if (recordings()) {
            Market.record(Path.of(args[0], "seed"), 10);
        } else {
            try (Simulation sim = Market.busy()) {
                sim.snapshot().writeTo(Path.of(args[0], "seed"));
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (probe == null) probe = new DamageProbe(Path.of("input"), 1);
        if (recordings()) {
            probe.useRecording(Blocks.withRightCrcs(input));
        } else {
            probe.useSnapshot(Blocks.withRightCrcs(input));
        }
    }
}
