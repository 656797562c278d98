package dev.mecs.runtime.spi;

/** A message's {@code @Recipient} field. */
public record RecipientField(Column column, boolean anyOwner) {}
