package dev.mecs.runtime.spi;

import java.util.List;

/**
 * What the compiler derived from a game's {@code @Predicted} marks.
 *
 * @param methods the canonical names of those that clients run ahead, in the game's order
 * @param types the components that clients predict, and the sent messages that they do
 * @param everyone the components whose entities every client predicts
 */
public record PredictionDescriptor(
        List<String> methods, List<RecordFactory<?>> types, List<RecordFactory<?>> everyone) {}
