package dev.mecs.sample.platformer.sim;

/** One square of a level. Only rock blocks the way; most of the others mark where an entity starts. */
public enum Tile {
    AIR('.'),
    ROCK('#'),
    SPIKES('^'),
    START('S'),
    EXIT('X'),
    ENEMY('e'),
    COIN('o'),
    HEART('h'),
    LAMP('L'),
    /** The middle of a platform, which moves back and forth along the track tiles next to it. */
    PLATFORM('='),
    HORIZONTAL_TRACK('-'),
    VERTICAL_TRACK('|');

    private final char symbol;

    Tile(char symbol) {
        this.symbol = symbol;
    }

    /** How a level file spells it. */
    public char symbol() {
        return symbol;
    }
}
