package dev.mecs.runtime.internal.rollback;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;

/**
 * Chooses the messages that the view hears, each once.
 *
 * <p>They come from confirmed ticks, since a message cannot be taken back. The exception is one whose recipient is
 * destroyed in a tick ahead. The view is about to lose that entity, so it hears the message now, and not again when the
 * tick is confirmed.
 */
final class HeardMessages {
    private record Key(int type, long recipient) {}

    private final TypeRegistry registry;
    private final FrameRef frame = new FrameRef();
    private final MessageReader reader = new MessageReader();
    // The addressed messages of the ticks ahead, in their last run.
    private final FrameBuffer guessed = new FrameBuffer();
    private final FrameBuffer early = new FrameBuffer();
    private final FrameBuffer message = new FrameBuffer();
    private final LongList recipients = new LongList();
    // For each message that was heard early and is not confirmed yet, the tick that was being shown.
    private final Map<Key, Deque<Long>> heard = new HashMap<>();
    private final Map<Key, Integer> counts = new HashMap<>();

    HeardMessages(TypeRegistry registry) {
        this.registry = registry;
    }

    /** Takes what a tick ahead has sent. */
    void guessed(FrameBuffer sent, int player) {
        for (int at = 0; at < sent.size(); at = frame.end()) {
            if (recipientOf(frame.at(sent, at)) != 0 && frame.isFor(player)) guessed.append(sent, at, frame.end());
        }
    }

    void wentBack() {
        guessed.clear();
    }

    /** Stops waiting for the confirmation of what was heard early, up to that tick. */
    void dropThrough(long tick) {
        heard.values().removeIf(ticks -> {
            ticks.removeIf(shown -> shown <= tick);
            return ticks.isEmpty();
        });
    }

    /** Forgets what was heard by entities whose handles now mean others. */
    void forget(LongList entities) {
        entities.sort();
        heard.keySet().removeIf(key -> entities.containsSorted(key.recipient()));
    }

    /** Copies the entries of confirmed messages that have not been heard, and lists the recipients that they carry. */
    LongList passOn(FrameBuffer entries, FrameBuffer into) {
        recipients.clear();
        reader.over(entries, 0, entries.size());
        for (int start = 0; reader.next(); start = reader.end()) {
            message.clear();
            reader.appendTo(message);
            long recipient = recipientOf(frame.at(message, 0));
            Deque<Long> ticks = recipient == 0 ? null : heard.get(new Key(frame.type(), recipient));
            if (ticks == null || ticks.poll() == null) {
                into.append(entries, start, reader.end());
                if (reader.recipient() >= 0) recipients.add(recipient);
            }
        }
        return recipients;
    }

    /** The guessed messages to hear now, with that tick, because their recipients are about to leave the view. */
    FrameBuffer takeEarly(LongPredicate isLeaving, long tick) {
        early.clear();
        counts.clear();
        for (int at = 0; at < guessed.size(); at = frame.end()) {
            long recipient = recipientOf(frame.at(guessed, at));
            if (!isLeaving.test(recipient)) continue;
            Key key = new Key(frame.type(), recipient);
            Deque<Long> ticks = heard.computeIfAbsent(key, unused -> new ArrayDeque<>());
            // An entity that a wrong guess destroyed, and that is now destroyed again, has heard some already.
            if (counts.merge(key, 1, Integer::sum) > ticks.size()) {
                ticks.add(tick);
                early.append(guessed, at, frame.end());
            }
        }
        return early;
    }

    private long recipientOf(FrameRef sent) {
        RecipientField field = ((MessageFactory<?>) registry.factory(sent.type())).recipient();
        return field == null ? 0 : sent.get(field.column(), 0);
    }
}
