package dev.mecs.runtime.internal.schedule.stats;

import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The messages that a profiled tick dropped. Of those with the same reason, type and sender it keeps the first and a
 * count, so a flood takes no more room than one message and hides no other.
 */
public final class DroppedMessages {
    private record Key(Drop reason, int type, int player) {}

    private static final class Group {
        final FrameBuffer first = new FrameBuffer();
        int count;
    }

    private final Map<Key, Group> groups = new LinkedHashMap<>();

    public void add(Drop reason, FrameRef message) {
        Group group = groups.computeIfAbsent(new Key(reason, message.type(), message.player()), key -> new Group());
        if (group.count++ == 0) group.first.append(message.buffer(), message.position(), message.end());
    }

    List<Probe.Dropped> decode(SchemaCodec codec) {
        List<Probe.Dropped> dropped = new ArrayList<>();
        groups.forEach((key, group) -> {
            Value first = PendingFrames.decode(codec, group.first, PendingFrames.Queue.INPUT)
                    .get(0)
                    .values()
                    .get(0);
            dropped.add(new Probe.Dropped(key.reason(), key.player(), first, group.count));
        });
        return dropped;
    }
}
