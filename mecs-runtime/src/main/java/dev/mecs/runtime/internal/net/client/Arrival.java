package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import org.jspecify.annotations.Nullable;

/**
 * A delta or a lockstep record that has been received, and waits in the {@link JitterBuffer}.
 *
 * @param kind the record's, or null for a delta
 * @param order where a delta stands among all that the client has had
 * @param fence the {@code order} of the fence on the reliable stream that must arrive before this delta is applied, or
 *     0 for none
 * @param continues whether it carries on from the one before, instead of stating everything
 */
record Arrival(
        @Nullable RecordKind kind,
        long order,
        long fence,
        long tick,
        float speed,
        boolean continues,
        ByteReader bytes,
        long time) {}
