package dev.mecs.diagnostics.json;

import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/**
 * Lets a program play any game, locally or online: it prints a view as JSON lines, and reads input as JSON lines. The
 * first line explains the rest. A line that it cannot use gets an error line, and the game goes on.
 */
public final class JsonPlayer {
    private static final double NANOS = 1e9;
    private static final long MAX_FRAME_NANOS = 5_000_000;
    private static final int MAX_LINES_PER_FRAME = 4;
    private static final String NO_MORE_INPUT = "The input has ended.";

    /** One member of an input line: a message to send, or a directive such as {@code @wait}. */
    private record Instruction(long line, String key, JsonValue value) {}

    private final View view;
    private final ViewMirror mirror;
    private final InputJson reader;
    private final ViewJson printer;
    private final int ticksPerSecond;
    private final Map<String, Object> notes = new LinkedHashMap<>();
    private final Queue<Instruction> instructions = new ArrayDeque<>();
    private int every;
    private boolean turnBased;
    private boolean continuesAfterInput;
    private long shownTick;
    private boolean waiting;
    private long awaitedTick;
    private long lastFrame;

    /** Plays through a view of that game, such as {@link ViewMirror#plainView}. It prints a state a second. */
    public JsonPlayer(GameRegistry game, View view, PrintWriter out) {
        this.view = view;
        mirror = ViewMirror.of(view);
        reader = new InputJson(view, mirror);
        printer = new ViewJson(view, mirror, out);
        ticksPerSecond = game.ticksPerSecond();
        every = ticksPerSecond;
    }

    /**
     * Prints only the closing line, for a player that could not join. A program that reads the output waits for that
     * line.
     */
    public static void printJoinFailure(String reason, PrintWriter out) {
        ViewJson.end(reason, out);
    }

    /** Prints the state every that many ticks, or with 0 only when the player asks. The player may change this. */
    public JsonPlayer every(int ticks) {
        if (ticks < 0) throw new IllegalArgumentException("The interval is " + ticks + " ticks. Give 0 or more.");
        every = ticks;
        return this;
    }

    /** Makes time pass only during an {@code @wait}, and then as fast as possible. It is only for a local game. */
    public JsonPlayer turnBased() {
        turnBased = true;
        return this;
    }

    /** Goes on when the input has ended, until the game is over. */
    public JsonPlayer continueAfterInput() {
        continuesAfterInput = true;
        return this;
    }

    /** Adds what the view cannot show to the first line, such as rules or a level: text, numbers, lists and maps. */
    public JsonPlayer note(String key, Object value) {
        notes.put(key, value);
        return this;
    }

    /**
     * Plays until the input ends, the output is closed, the view is disconnected or the game is over.
     *
     * @param advance runs the ticks of a local game that come due in that many seconds
     */
    public void play(InputStream in, DoubleConsumer advance, BooleanSupplier over) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("ticksPerSecond", ticksPerSecond);
        facts.put("turnBased", turnBased);
        facts.put("every", every);
        facts.putAll(notes);
        printer.header(facts);
        shownTick = view.tickNumber();
        // A local player joins in the next tick, and the first state should have its entities.
        await(view.player() == 0 ? 0 : 1);
        lastFrame = System.nanoTime();
        try (AsyncLineReader lines = new AsyncLineReader(in)) {
            Optional<String> ending = Optional.empty();
            while (ending.isEmpty()) {
                readInstructions(lines);
                boolean inputDone = !waiting && instructions.isEmpty() && lines.isExhausted();
                frame(advance, inputDone);
                ending = ending(over, inputDone);
            }
            if (view.disconnected().isPresent()) {
                // The last state may have arrived together with the disconnection, after the last frame.
                view.update(0);
                printer.collectMessages();
            }
            if (waiting || shownTick != view.tickNumber()) show();
            printer.end(ending.get());
        }
    }

    private Optional<String> ending(BooleanSupplier over, boolean inputDone) {
        if (over.getAsBoolean() || Thread.currentThread().isInterrupted()) return Optional.of("The game has stopped.");
        if (printer.isClosed()) return Optional.of("The output is closed.");
        return view.disconnected()
                .or(() -> Optional.of(NO_MORE_INPUT).filter(why -> inputDone && !continuesAfterInput));
    }

    private void frame(DoubleConsumer advance, boolean inputDone) {
        double seconds = 1.0 / ticksPerSecond;
        if (!turnBased || !(waiting || (inputDone && continuesAfterInput))) {
            LockSupport.parkNanos(Math.min(MAX_FRAME_NANOS, (long) (seconds * NANOS)));
            if (turnBased) return;
            long now = System.nanoTime();
            seconds = (now - lastFrame) / NANOS;
            lastFrame = now;
        }
        long before = view.tickNumber();
        advance.accept(seconds);
        view.update(seconds);
        printer.collectMessages();
        long tick = view.tickNumber();
        // A restore may move the game back in time. The awaited tick is then meaningless, so the wait ends.
        boolean answered = waiting && (tick >= awaitedTick || tick < before);
        if (answered) waiting = false;
        if (answered || (every > 0 && Math.abs(tick - shownTick) >= every)) show();
    }

    private void show() {
        shownTick = view.tickNumber();
        printer.state();
    }

    private void await(int ticks) {
        waiting = ticks > 0;
        awaitedTick = view.tickNumber() + ticks;
        if (!waiting) show();
    }

    /** Handles only a few lines in each frame, so that a flood of input stalls neither the game nor the connection. */
    private void readInstructions(AsyncLineReader lines) {
        int left = MAX_LINES_PER_FRAME;
        while (!waiting) {
            Instruction instruction = instructions.poll();
            if (instruction != null) {
                attempt(instruction.line(), () -> execute(instruction.key(), instruction.value()));
                continue;
            }
            AsyncLineReader.Line line = left-- > 0 ? lines.poll() : null;
            if (line == null) return;
            attempt(line.number(), () -> queue(line));
        }
    }

    /** Runs a step, and reports its failure. The rest of that line is dropped, since it may depend on the step. */
    private void attempt(long line, Runnable step) {
        try {
            step.run();
        } catch (IllegalArgumentException | IllegalStateException failure) {
            instructions.clear();
            printer.error(
                    line,
                    failure instanceof InvalidJsonException bad ? bad.problem() : String.valueOf(failure.getMessage()));
        }
    }

    private void queue(AsyncLineReader.Line line) {
        InputJson.members(line).forEach((key, value) -> instructions.add(new Instruction(line.number(), key, value)));
    }

    private void execute(String key, JsonValue value) {
        switch (key) {
            case "@wait" -> await(ValueJson.count(value, key));
            case "@every" -> every(ValueJson.count(value, key));
            case "@only" -> printer.showOnly(reader.components(value));
            default -> mirror.send(reader.message(key, value));
        }
    }
}
