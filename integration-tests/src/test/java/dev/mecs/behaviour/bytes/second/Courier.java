package dev.mecs.behaviour.bytes.second;

import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Message;
import dev.mecs.behaviour.bytes.first.Post;

/** The next version of {@link Post}. A new type of a letter's size has taken that one's number. */
@SuppressWarnings("MECS012") // Its messages are only stored.
@EcsGame
public final class Courier {
    @Message
    public record Address(int street, boolean rural) {}

    @Message(id = Post.LETTER)
    public record Mail(int grams, boolean urgent) {}

    @Message(id = Post.PARCEL)
    public record Parcel(int height, int width) {}

    @Message(id = Post.STAMP)
    public record Stamp(int price) {
        public Stamp {
            if (price < 0) throw new IllegalArgumentException("A price is never negative.");
        }
    }

    private Courier() {}
}
