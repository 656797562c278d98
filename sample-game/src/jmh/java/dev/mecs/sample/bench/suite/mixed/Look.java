package dev.mecs.sample.bench.suite.mixed;

/** What is checked of one entity. */
record Look(float x, float y, int points, int deaths, int glyph) {
    double value() {
        return x + 3.0 * y + 1e3 * points + 1e6 * deaths + 7.0 * glyph;
    }
}
