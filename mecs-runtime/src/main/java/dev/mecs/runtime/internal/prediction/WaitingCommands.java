package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.spi.MessageFactory;

/**
 * Picks out the commands and the loopbacks that wait for a player's predicted entities, and the spawns of its predicted
 * methods. It leaves out every component that the player would not be sent.
 */
final class WaitingCommands {
    private final PredictionPlan plan;
    private final World world;
    private final Lineage lineage;
    private final int player;
    private final boolean takesLoopbacks;
    private final FrameRef frame = new FrameRef();
    private final FrameRef written = new FrameRef();
    private final FrameBuffer delayed = new FrameBuffer();
    private final FrameBuffer picked = new FrameBuffer();

    WaitingCommands(PredictionPlan plan, World world, Lineage lineage, int player) {
        this.plan = plan;
        this.world = world;
        this.lineage = lineage;
        this.player = player;
        takesLoopbacks =
                plan.interpreted.stream().anyMatch(type -> !((MessageFactory<?>) plan.registry.factory(type)).input());
    }

    /** The frames, as if the last tick had queued them all. They are valid until the next call. */
    FrameBuffer pick() {
        picked.clear();
        if (takesLoopbacks) {
            delayed.clear();
            world.delayed().save(world.finishedTick(), Integer.MAX_VALUE, delayed);
            pickFrom(delayed);
        }
        pickFrom(world.commandBuffer().queued());
        return picked;
    }

    private void pickFrom(FrameBuffer frames) {
        for (int at = 0; at < frames.size(); at = frame.end()) {
            if (frame.at(frames, at).kind() == FrameKind.ORIGIN) {
                if (lineage.predicts(frame.operand(), frame.player())
                        && world.origins().precedesSpawn(frame)) pickSpawn();
                continue;
            }
            if (frame.kind() == FrameKind.DELAY) frame.next();
            if (isWanted()) picked.append(frames, at, frame.end());
        }
    }

    private boolean isWanted() {
        return switch (frame.kind()) {
            case MESSAGE -> plan.interpreted.get(frame.type()) && lineage.members.contains(plan.recipientOf(frame));
            case DESTROY -> lineage.members.contains(frame.operand());
            case SET, SET_FOR, REMOVE ->
                lineage.members.contains(frame.operand())
                        && plan.isSent(
                                frame.type(),
                                world.store()
                                                .firstCell(
                                                        frame.operand(),
                                                        world.store()
                                                                .columnSets()
                                                                .values(plan.owner))
                                        == player);
            default -> false;
        };
    }

    private void pickSpawn() {
        int start = picked.size();
        picked.append(frame.buffer(), frame.position(), frame.end());
        if (!copyTree()) picked.truncate(start);
    }

    /** Copies the spawn after the present frame, with its children, and returns whether the player may see them all. */
    private boolean copyTree() {
        int spawn = frame.next().position();
        int children = frame.children();
        long components = frame.operand();
        boolean owns = false;
        boolean visible = true;
        for (long i = 0; i < components; i++) {
            if (frame.next().type() == plan.owner) owns = firstCell() == player;
            if (frame.type() == plan.visibleTo) visible = PredictionPlan.allows(firstCell(), player);
        }
        int count = 0;
        frame.at(frame.buffer(), spawn);
        for (long i = 0; i < components; i++) {
            if (plan.isSent(frame.next().type(), owns)) count++;
        }
        written.append(picked, FrameKind.SPAWN, 0, children, count, 0);
        frame.at(frame.buffer(), spawn);
        for (long i = 0; i < components; i++) {
            if (plan.isSent(frame.next().type(), owns)) picked.append(frame.buffer(), frame.position(), frame.end());
        }
        for (int child = 0; child < children; child++) visible &= copyTree();
        return visible;
    }

    private long firstCell() {
        return frame.get(plan.registry.factory(frame.type()).columns().get(0), 0);
    }
}
