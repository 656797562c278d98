package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds the game method in which a room is stuck. It reads thread stacks, so ticks pay nothing for it. */
public final class HangReport {
    /** Long enough for a worker thread of another, healthy room to have moved on. */
    private static final long SECOND_LOOK_NANOS = 200_000_000;

    private final @Nullable String method;
    private final StackTraceElement[] stack;

    private HangReport(@Nullable String method, StackTraceElement[] stack) {
        this.method = method;
        this.stack = stack;
    }

    /** Looks at a room's thread, and at the worker threads that it may be waiting for. */
    public static HangReport of(Thread thread, GameDescriptor game) {
        HangReport own = of(thread.getStackTrace(), game);
        if (own.method != null || !usesWorkers(own.stack)) {
            return own;
        }
        Map<Thread, StackTraceElement[]> earlier = Thread.getAllStackTraces();
        LockSupport.parkNanos(SECOND_LOOK_NANOS);
        for (Map.Entry<Thread, StackTraceElement[]> worker : earlier.entrySet()) {
            HangReport report = of(worker.getValue(), game);
            if (usesWorkers(report.stack)
                    && report.method != null
                    && report.method.equals(of(worker.getKey().getStackTrace(), game).method)) {
                return report;
            }
        }
        return own;
    }

    private static boolean usesWorkers(StackTraceElement[] stack) {
        return Arrays.stream(stack).anyMatch(Schedule::isSharedWork);
    }

    /** The outermost game method is the one that MECS called. */
    private static HangReport of(StackTraceElement[] stack, GameDescriptor game) {
        for (int depth = stack.length - 1; depth >= 0; depth--) {
            for (MethodDescriptor method : game.methods()) {
                if (method.owner().getName().equals(stack[depth].getClassName())
                        && method.name().endsWith("." + stack[depth].getMethodName())) {
                    return new HangReport(game.displayName(method), stack);
                }
            }
        }
        // An obfuscator renames or inlines the method, but the generated class that calls it is still on the stack.
        for (MethodDescriptor method : game.methods()) {
            String caller = method.body().getClass().getNestHost().getName();
            if (Arrays.stream(stack).anyMatch(frame -> frame.getClassName().equals(caller))) {
                String name = method.shortName();
                return new HangReport("a method of " + name.substring(0, name.lastIndexOf('.')), stack);
            }
        }
        return new HangReport(null, stack);
    }

    /** Whether it is in one of the game's methods, and not in a listener or waiting for a thread of the host. */
    public boolean isInGame() {
        return method != null;
    }

    /** Where the room is stuck, as a phrase that is safe to send to clients. */
    public String place() {
        return method != null ? "in " + method : "outside the game's methods";
    }

    /** An exception that shows the stuck thread's stack. */
    public IOException toException(String message) {
        IOException exception = new IOException(message);
        exception.setStackTrace(stack);
        return exception;
    }
}
