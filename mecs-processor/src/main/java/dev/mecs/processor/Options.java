package dev.mecs.processor;

import java.util.Set;

/** The processor's {@code -A} options. */
final class Options {
    /** The folder to write reports to. */
    static final String REPORT = "mecs.report";

    /** The asset database to read types from. */
    static final String ASSETS = "mecs.assets";

    static final Set<String> ALL = Set.of(REPORT, ASSETS);

    private Options() {}
}
