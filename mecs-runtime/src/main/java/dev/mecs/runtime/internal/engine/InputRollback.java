package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.World;

/**
 * Runs a room's ticks so that a player's input whose interpreter throws leaves no trace. It keeps a checkpoint before
 * each tick with input from a player, so a room without any pays nothing. When such an input throws, it goes back and
 * runs the tick again without that input. Views, recordings and lockstep peers see only the tick that succeeds.
 */
final class InputRollback {
    /** How long it goes without checkpoints after one did not fit the heap. */
    private static final int RETRY_SECONDS = 60;

    private final InputQueue inputQueue;
    private final Rewinder rewinder;
    private final HostedSimulation.Host host;
    private final long ticksPerSecond;
    private final FrameRef frame = new FrameRef();
    private long ticksUntilRetry;

    InputRollback(World world, Rewinder rewinder, HostedSimulation.Host host) {
        inputQueue = world.inputQueue();
        this.rewinder = rewinder;
        this.host = host;
        ticksPerSecond = world.store().typeRegistry().game().ticksPerSecond();
    }

    /** Runs one tick. It throws only what no player's input is to blame for. */
    void tick(LoadedGame game) {
        ticksUntilRetry--;
        if (isFromAnyPlayer(inputQueue.hold()) && ticksUntilRetry < 0 && tryKeep(game)) {
            boolean done = false;
            while (!done) {
                done = tryTick(game);
            }
        } else {
            game.schedule.tick();
        }
    }

    private boolean isFromAnyPlayer(FrameBuffer input) {
        for (int at = 0; at < input.size(); at = frame.end()) {
            if (frame.at(input, at).player() != 0) return true;
        }
        return false;
    }

    private boolean tryKeep(LoadedGame game) {
        try {
            game.checkpoint().keep();
            return true;
        } catch (IllegalStateException heapFull) {
            ticksUntilRetry = RETRY_SECONDS * ticksPerSecond;
            host.checkpointFailed(heapFull);
            return false;
        }
    }

    /** Returns false if an input threw, and the tick is ready to be run again without it. */
    private boolean tryTick(LoadedGame game) {
        try {
            game.schedule.tick();
            return true;
        } catch (TickException failure) {
            int position = game.schedule.failedInput();
            int sender =
                    position < 0 ? 0 : frame.at(inputQueue.taken(), position).player();
            if (sender == 0) throw failure;
            FrameBuffer rest = without(sender, position, inputQueue.taken());
            rewinder.undoTick(game);
            inputQueue.repeat(rest);
            host.inputFailed(sender, failure);
            return false;
        }
    }

    /** The sender is disconnected at that input, so its later ones go too. Each player costs at most one retry. */
    private FrameBuffer without(int sender, int position, FrameBuffer input) {
        FrameBuffer rest = new FrameBuffer();
        for (int at = 0; at < input.size(); at = frame.end()) {
            if (frame.at(input, at).player() != sender || at < position) {
                rest.append(input, at, frame.end());
            }
        }
        return rest;
    }
}
