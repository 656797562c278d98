package dev.mecs.runtime.internal.rollback;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.replication.MessageReader;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the messages that the view hears, each once.
 *
 * <p>They come from confirmed ticks, since a message cannot be taken back. The exception is one whose recipient is
 * destroyed in a tick ahead. The view is about to lose that entity, so it hears the message now, and not again when the
 * tick is confirmed.
 */
final class HeardMessages {
    /**
     * A message that was heard early, while that tick was confirmed. If its recipient's spawn was a guess too, another
     * run may give that another handle, so it is known by the spawn.
     */
    private record Heard(int type, long recipient, GuessedSpawns.@Nullable Spawn guess, long confirmedTick) {}

    private final TypeRegistry registry;
    private final GuessedSpawns spawns;
    private final FrameRef frame = new FrameRef();
    private final MessageReader reader = new MessageReader();
    // The addressed messages of the ticks ahead, in their last run.
    private final FrameBuffer guessed = new FrameBuffer();
    private final FrameBuffer early = new FrameBuffer();
    private final FrameBuffer message = new FrameBuffer();
    private final LongList recipients = new LongList();
    private final List<Heard> heard = new ArrayList<>();
    // The places in that list which a message of the present run has been matched with.
    private final BitSet matched = new BitSet();

    HeardMessages(TypeRegistry registry, GuessedSpawns spawns) {
        this.registry = registry;
        this.spawns = spawns;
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

    /** Stops waiting for the confirmation of what was heard early, up to that confirmed tick. */
    void dropThrough(long tick) {
        heard.removeIf(each -> each.confirmedTick <= tick);
    }

    /** Copies the entries of confirmed messages that have not been heard, and lists the recipients that they carry. */
    LongList passOn(FrameBuffer entries, FrameBuffer into) {
        recipients.clear();
        matched.clear();
        reader.over(entries, 0, entries.size());
        for (int start = 0; reader.next(); start = reader.end()) {
            message.clear();
            reader.appendTo(message);
            long recipient = recipientOf(frame.at(message, 0));
            int place = findHeard(frame.type(), recipient);
            if (place >= 0) {
                heard.remove(place);
            } else {
                into.append(entries, start, reader.end());
                if (reader.recipient() >= 0) recipients.add(recipient);
            }
        }
        return recipients;
    }

    /** The guessed messages to hear now, because their recipients are about to leave the view. */
    FrameBuffer takeEarly(LongPredicate isLeaving, long confirmedTick) {
        early.clear();
        matched.clear();
        for (int at = 0; at < guessed.size(); at = frame.end()) {
            long recipient = recipientOf(frame.at(guessed, at));
            int place = findHeard(frame.type(), recipient);
            if (place >= 0) {
                matched.set(place);
            } else if (isLeaving.test(recipient)) {
                GuessedSpawns.Spawn spawn = spawns.spawnOf(recipient);
                boolean isGuess = spawn != null && spawn.tick() > confirmedTick;
                matched.set(heard.size());
                heard.add(new Heard(frame.type(), recipient, isGuess ? spawn : null, confirmedTick));
                early.append(guessed, at, frame.end());
            }
        }
        return early;
    }

    /** Appends messages for the view, each to another handle of its recipient's. */
    void readdress(FrameBuffer sent, LongUnaryOperator handles, FrameBuffer into) {
        FrameRef copy = new FrameRef();
        for (int at = 0; at < sent.size(); at = frame.end()) {
            int start = into.size();
            frame.at(sent, at).appendAsMessage(into);
            copy.at(into, start)
                    .put(
                            Objects.requireNonNull(recipientField(frame)).column(),
                            0,
                            handles.applyAsLong(recipientOf(frame)));
        }
    }

    /** The place of the first such message that was heard early and is not matched yet, or -1. */
    private int findHeard(int type, long recipient) {
        if (recipient == 0) return -1;
        GuessedSpawns.Spawn spawn = spawns.spawnOf(recipient);
        for (int place = matched.nextClearBit(0); place < heard.size(); place = matched.nextClearBit(place + 1)) {
            Heard each = heard.get(place);
            boolean sameRecipient = each.guess == null
                    ? each.recipient == recipient
                    : spawn != null
                            && spawn.tick() > each.confirmedTick
                            && spawn.fingerprint() == each.guess.fingerprint();
            if (sameRecipient && each.type == type) return place;
        }
        return -1;
    }

    private @Nullable RecipientField recipientField(FrameRef sent) {
        return ((MessageFactory<?>) registry.factory(sent.type())).recipient();
    }

    private long recipientOf(FrameRef sent) {
        RecipientField field = recipientField(sent);
        return field == null ? 0 : sent.get(field.column(), 0);
    }
}
