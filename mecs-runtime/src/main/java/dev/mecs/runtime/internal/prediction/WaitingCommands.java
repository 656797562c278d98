package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.MessageFactory;
import java.util.List;

/**
 * Picks out the commands and the loopbacks that wait for a player's predicted entities, and the spawns of its predicted
 * methods. It leaves out every component that the player would not be sent, and all that waits for an entity which
 * these commands are about to hide.
 */
final class WaitingCommands {
    private final PredictionPlan plan;
    private final World world;
    private final Lineage lineage;
    private final RemoteSubscriber subscriber;
    private final int player;
    private final boolean takesLoopbacks;
    private final FrameRef frame = new FrameRef();
    private final FrameRef written = new FrameRef();
    private final FrameBuffer delayed = new FrameBuffer();
    private final FrameBuffer picked = new FrameBuffer();
    // The predicted entities that a waiting command hides, or takes from the player.
    private final LongMap leaving = new LongMap();

    WaitingCommands(PredictionPlan plan, World world, Lineage lineage, RemoteSubscriber subscriber, int player) {
        this.subscriber = subscriber;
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
        findLeaving(world.commandBuffer().queued());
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

    private void findLeaving(FrameBuffer frames) {
        leaving.clear();
        for (int at = 0; at < frames.size(); at = frame.end()) {
            FrameKind kind = frame.at(frames, at).kind();
            if ((kind == FrameKind.SET || kind == FrameKind.SET_FOR) && lineage.members.contains(frame.operand())) {
                long entity = frame.operand();
                if (hides()
                        || (frame.type() == plan.owner && firstCell() != player)
                        || (isOutOfSight() && isPlaced(entity))) {
                    leaving.put(entity, 0);
                }
            }
        }
    }

    /** Whether the present frame's component hides its entity, wherever that is. */
    private boolean hides() {
        return frame.type() == plan.visibleTo
                ? !PredictionPlan.allows(firstCell(), player)
                : frame.type() == world.store().childOf().type()
                        && (!subscriber.has(firstCell()) || isLeaving(firstCell()));
    }

    /** Whether the present frame has coordinates, and those are beyond the player's sight. */
    private boolean isOutOfSight() {
        List<Column> axes = component(frame.type()).coordinates();
        return !axes.isEmpty() && !subscriber.reaches(axis(axes, 0), axis(axes, 1), axis(axes, 2));
    }

    private float axis(List<Column> axes, int number) {
        return number < axes.size() ? Float.intBitsToFloat((int) frame.get(axes.get(number), 0)) : 0;
    }

    /** Whether an entity's own coordinates decide if the player has it. */
    private boolean isPlaced(long entity) {
        int location = world.store().entities().locate(entity);
        for (int type = 0; location >= 0 && type < plan.typeCount(); type++) {
            if (plan.registry.factory(type) instanceof ComponentFactory<?> component
                    && component.alwaysInSight()
                    && world.store().columnSets().values(type).isAt(location)) return false;
        }
        return !owns(entity) && world.store().parentOf(entity) == 0;
    }

    private boolean isLeaving(long entity) {
        for (long at = entity; leaving.size() > 0 && at != 0; at = world.store().parentOf(at)) {
            if (leaving.contains(at)) return true;
        }
        return false;
    }

    private boolean isWanted() {
        return switch (frame.kind()) {
            case MESSAGE -> plan.interpreted.get(frame.type()) && stays(plan.recipientOf(frame));
            case DESTROY -> lineage.members.contains(frame.operand());
            case SET, SET_FOR, REMOVE -> stays(frame.operand()) && plan.isSent(frame.type(), owns(frame.operand()));
            default -> false;
        };
    }

    private boolean stays(long entity) {
        return lineage.members.contains(entity) && !isLeaving(entity);
    }

    private boolean owns(long entity) {
        return world.store().firstCell(entity, world.store().columnSets().values(plan.owner)) == player;
    }

    private void pickSpawn() {
        picked.append(frame.buffer(), frame.position(), frame.end());
        copyTree(true, false);
    }

    /**
     * Copies the spawn after the present frame, with its children. An entity that the player will not have is still
     * counted for the ids of later ones, so it goes with nothing but a {@code VisibleTo} that hides it.
     */
    private void copyTree(boolean isRoot, boolean parentIsHidden) {
        int spawn = frame.next().position();
        int children = frame.children();
        long components = frame.operand();
        boolean owns = false;
        boolean hidden = parentIsHidden;
        boolean placed = isRoot;
        boolean outOfSight = false;
        for (long i = 0; i < components; i++) {
            if (frame.next().type() == plan.owner) owns = firstCell() == player;
            hidden |= hides();
            outOfSight |= isOutOfSight();
            placed &= frame.type() != world.store().childOf().type()
                    && !component(frame.type()).alwaysInSight();
        }
        hidden |= placed && outOfSight && !owns;
        if (hidden) {
            written.append(picked, FrameKind.SPAWN, 0, children, 1, 0);
            written.append(picked, FrameKind.COMPONENT, 0, plan.visibleTo, 0, Long.BYTES)
                    .put(component(plan.visibleTo).columns().get(0), 0, 0);
        } else {
            copySpawn(spawn, owns);
        }
        for (int child = 0; child < children; child++) copyTree(false, hidden);
    }

    private void copySpawn(int spawn, boolean owns) {
        int children = frame.at(frame.buffer(), spawn).children();
        long components = frame.operand();
        int count = 0;
        for (long i = 0; i < components; i++) {
            if (plan.isSent(frame.next().type(), owns)) count++;
        }
        written.append(picked, FrameKind.SPAWN, 0, children, count, 0);
        frame.at(frame.buffer(), spawn);
        for (long i = 0; i < components; i++) {
            if (plan.isSent(frame.next().type(), owns)) picked.append(frame.buffer(), frame.position(), frame.end());
        }
    }

    private ComponentFactory<?> component(int type) {
        return (ComponentFactory<?>) plan.registry.factory(type);
    }

    private long firstCell() {
        return frame.get(component(frame.type()).columns().get(0), 0);
    }
}
