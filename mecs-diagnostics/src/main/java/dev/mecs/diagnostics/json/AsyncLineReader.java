package dev.mecs.diagnostics.json;

import dev.mecs.diagnostics.text.EncodingException;
import dev.mecs.diagnostics.text.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads input lines on a background thread, so that the game keeps running while no input arrives. The length of a line
 * and the number of lines read ahead are both bounded.
 */
final class AsyncLineReader implements AutoCloseable {
    private static final int MAX_CHARACTERS = 64 << 10;
    private static final int READ_AHEAD = 256;

    /** A line of input. Its problem is null unless it is too long or wrongly encoded. */
    record Line(long number, String text, @Nullable String problem) {}

    private final BlockingQueue<Line> lines = new ArrayBlockingQueue<>(READ_AHEAD);
    private final Thread thread;
    private volatile boolean ended;

    AsyncLineReader(InputStream in) {
        thread = new Thread(() -> read(in), "mecs-json-input");
        thread.setDaemon(true);
        thread.start();
    }

    private void read(InputStream in) {
        try {
            Reader text = new TextReader(in);
            long number = 1;
            while (readLine(text, number)) number++;
        } catch (IOException | InterruptedException noMoreInput) {
            return;
        } finally {
            ended = true;
        }
    }

    /** Queues one line, and returns false at the end of the input. */
    private boolean readLine(Reader in, long number) throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder();
        String problem = null;
        while (true) {
            try {
                int next = in.read();
                if (next < 0 || next == '\n') {
                    lines.put(new Line(number, text.toString(), problem));
                    return next >= 0;
                }
                if (text.length() < MAX_CHARACTERS) text.append((char) next);
                else problem = "The line has more than " + MAX_CHARACTERS + " characters.";
            } catch (EncodingException undecodable) {
                problem = EncodingException.PROBLEM;
            }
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
