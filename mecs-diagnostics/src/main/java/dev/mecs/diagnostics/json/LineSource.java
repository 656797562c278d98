package dev.mecs.diagnostics.json;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads lines on a thread of its own, so that a game goes on while its player thinks. It reads only a little ahead. */
final class LineSource implements AutoCloseable {
    static final int MAX_BYTES = 64 << 10;

    private static final int READ_AHEAD = 256;

    /** Of a line that is too long, {@code text} has just one byte more than the limit. */
    record Line(long number, ByteArrayOutputStream text) {}

    private final BlockingQueue<Line> lines = new ArrayBlockingQueue<>(READ_AHEAD);
    private final Thread thread;
    private volatile boolean ended;

    LineSource(InputStream in) {
        thread = new Thread(() -> read(new BufferedInputStream(in)), "mecs-json-input");
        thread.setDaemon(true);
        thread.start();
    }

    private void read(InputStream in) {
        try {
            int next = 0;
            for (long number = 1; next >= 0; number++) {
                ByteArrayOutputStream text = new ByteArrayOutputStream();
                for (next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                    if (text.size() <= MAX_BYTES) text.write(next);
                }
                lines.put(new Line(number, text));
            }
        } catch (IOException | InterruptedException noMoreInput) {
            return;
        } finally {
            ended = true;
        }
    }

    /** The next line, or null if none has arrived. */
    @Nullable
    Line poll() {
        return lines.poll();
    }

    /** Whether the input has ended, and every line has been taken. */
    boolean isExhausted() {
        return ended && lines.isEmpty();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
