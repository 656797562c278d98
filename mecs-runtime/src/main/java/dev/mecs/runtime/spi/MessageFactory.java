package dev.mecs.runtime.spi;

import dev.mecs.runtime.UniqueID;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The generated description of a message. */
public abstract non-sealed class MessageFactory<T> extends RecordFactory<T> {
    private final boolean input;
    private final @Nullable RecipientField recipient;

    protected MessageFactory(
            Class<T> type,
            String canonicalName,
            UniqueID id,
            List<Column> columns,
            boolean input,
            @Nullable RecipientField recipient) {
        super(type, canonicalName, id, columns);
        this.input = input;
        this.recipient = recipient;
    }

    public final boolean input() {
        return input;
    }

    public final @Nullable RecipientField recipient() {
        return recipient;
    }
}
