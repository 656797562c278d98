package dev.mecs.sample.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The memory use of this process at one moment. Off-heap pages and Netty's buffers count only in the resident size,
 * which is known only on Linux.
 */
record MemoryUse(long heapBytes, OptionalLong residentBytes) {
    private static final double MIB = 1 << 20;

    /** Measures after a full garbage collection, which pauses every thread. */
    static MemoryUse measure() {
        System.gc();
        return new MemoryUse(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(), resident());
    }

    private static OptionalLong resident() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .findFirst();
        } catch (IOException notLinux) {
            return OptionalLong.empty();
        }
    }

    String heap() {
        return String.format(Locale.ROOT, "%.1f", heapBytes / MIB);
    }

    String residentSize() {
        return residentBytes.isEmpty()
                ? "unknown"
                : String.format(Locale.ROOT, "%.0f", residentBytes.getAsLong() / MIB);
    }
}
