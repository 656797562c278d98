package dev.mecs.behaviour.bytes.first;

import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Message;

/** The first version of a game whose records are stored. */
@SuppressWarnings("MECS012") // Its messages are only stored.
@EcsGame
public final class Post {
    public static final String LETTER = "00000000-0000-0000-0000-000000000001";
    public static final String PARCEL = "00000000-0000-0000-0000-000000000002";
    public static final String STAMP = "00000000-0000-0000-0000-000000000003";

    @Message(id = LETTER)
    public record Letter(int grams, boolean urgent) {}

    @Message(id = PARCEL)
    public record Parcel(int width, int height) {}

    @Message(id = STAMP)
    public record Stamp(int price) {}

    private Post() {}
}
