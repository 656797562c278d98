package dev.mecs.processor;

import java.util.Set;

/** The processor's {@code -A} options. */
final class Options {
    /** The folder to write reports to. */
    static final String REPORT = "mecs.report";

    /** The asset database to read types from. */
    static final String ASSETS = "mecs.assets";

    /** The folder to read prefab files from. */
    static final String PREFABS = "mecs.prefabs";

    static final Set<String> ALL = Set.of(REPORT, ASSETS, PREFABS);

    private Options() {}
}
