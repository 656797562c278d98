package dev.mecs.sample.bench.suite.work;

import java.util.List;

/** Who does the work. */
public enum Engine {
    MECS("MECS"),
    ARTEMIS("Artemis-odb"),
    DOMINION("Dominion"),
    FLEKS("Fleks"),
    /** Columns on the heap, with no handles, queries or change detection: the JVM's limit, and no peer. */
    ARRAYS("plain arrays");

    public static final List<Engine> PEERS = List.of(ARTEMIS, DOMINION, FLEKS);

    private final String title;

    Engine(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
