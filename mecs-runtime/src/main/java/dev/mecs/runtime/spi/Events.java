package dev.mecs.runtime.spi;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Sender;

/** The messages of one run of an interpreter's loop, each of which is a row, or an observer's one event, as row 0. */
public interface Events {
    /** The handle of the entity that a row is about, or 0. */
    long entity(int row);

    /** Where the message or the last value is. */
    int record(int row);

    /** Who sent the messages. */
    Sender sender();

    /** Why the entity of a view's {@code @OnRemoved} has lost the component. */
    RemovalCause removalCause();
}
