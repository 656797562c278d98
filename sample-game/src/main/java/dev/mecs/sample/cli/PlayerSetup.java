package dev.mecs.sample.cli;

/**
 * Tells a window or a terminal which game to show and who plays it.
 *
 * @param addBots makes the bots join. It runs after the person has joined, so that the person gets the lowest number
 */
public record PlayerSetup(SampleGame game, Role role, Runnable addBots) {
    public enum Role {
        /** A person plays. */
        PERSON,
        /** A bot plays, in the view that is shown. */
        BOT,
        /** The view has no player. */
        WATCHER
    }
}
