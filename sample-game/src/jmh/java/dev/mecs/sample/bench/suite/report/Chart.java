package dev.mecs.sample.bench.suite.report;

import dev.mecs.sample.bench.suite.Row;
import java.util.List;
import java.util.Locale;

/** A bar for each row, on a logarithmic scale: to the right where MECS beats the fastest peer, and left where not. */
final class Chart {
    private static final int WIDTH = 860;
    private static final int TOP = 64;
    private static final int ROW_HEIGHT = 24;
    private static final int TITLES_END = 240;
    private static final int EVEN = 440;
    private static final int DOUBLING = 44;

    /** Bars are cut off at this factor, so that the idle world leaves room to see the others. */
    private static final int LONGEST = 16;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(Figures figures, String jdk) {
        Chart chart = new Chart();
        List<Row> rows = figures.rows();
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 16);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.add(
                "<text x='16' y='26' font-size='16' font-weight='bold'>MECS against the fastest of Artemis-odb,"
                        + " Dominion and Fleks, on %s</text>",
                jdk);
        for (double factor = 1.0 / LONGEST; factor <= LONGEST; factor *= 2) {
            int x = xOf(factor);
            chart.add("<path d='M%d %dV%d' stroke='%s'/>", x, TOP - 4, bottom, factor == 1 ? "#222" : "#e4e4e4");
            chart.add(
                    "<text x='%d' y='%d' text-anchor='middle' fill='#666'>%s</text>",
                    x, TOP - 10, factor == 1 ? "equal" : Math.round(Math.max(factor, 1 / factor)) + "×");
        }
        for (int i = 0; i < rows.size(); i++) {
            chart.bar(TOP + i * ROW_HEIGHT, rows.get(i), figures);
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    /** Within a tenth, the order changes from run to run. */
    static boolean isDraw(double speedUp) {
        return Math.max(speedUp, 1 / speedUp) < 1.1;
    }

    static String verdict(double speedUp) {
        double factor = Math.max(speedUp, 1 / speedUp);
        return (factor < 10 ? String.format(Locale.ROOT, "%.2f", factor) : Figures.format(factor))
                + (speedUp > 1 ? "× as fast" : "× as slow");
    }

    private void bar(int y, Row row, Figures figures) {
        double speedUp = figures.speedUp(row);
        boolean wins = speedUp > 1;
        int end = xOf(speedUp);
        String colour = isDraw(speedUp) ? "#555" : wins ? "#1769aa" : "#c8401e";
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", TITLES_END, y + 16, row.title());
        add(
                "<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>",
                Math.min(EVEN, end), y + 4, Math.abs(end - EVEN), colour);
        add(
                "<text x='%d' y='%d' fill='%s'>%s as %s</text>",
                Math.max(EVEN, end) + 6,
                y + 16,
                colour,
                verdict(speedUp),
                figures.fastestPeer(row).title());
    }

    private static int xOf(double factor) {
        double shown = Math.max(1.0 / LONGEST, Math.min(LONGEST, factor));
        return EVEN + (int) Math.round(Math.log(shown) / Math.log(2) * DOUBLING);
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
