package dev.mecs.diagnostics.report.drawing;

import dev.mecs.diagnostics.report.Link;
import dev.mecs.diagnostics.report.drawing.ColumnLayout.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes the pixel coordinates of a graph's cards and lines from its {@link ColumnLayout}. A long, thin graph wraps
 * into several bands, as text wraps into lines. Systems without links fill rows at the bottom.
 */
final class GraphGeometry {
    private static final int MARGIN = 24;
    private static final int LANE = 7;
    private static final int SPACING = 18;
    private static final int MIN_BAND = 6;
    private static final int ARROW = 7;
    private static final int CORNER = 10;

    record Box(int x, int y, int width) {}

    /** A path's data, and the point where its arrowhead touches a card. */
    record Line(String path, int tipX, int tipY, boolean leftward) {}

    /**
     * Where a column is. {@code shift} is added to a slot's y to get the drawing's, and the last two are the edges of
     * the column's band.
     */
    private record ColumnBounds(int x, int width, int shift, int bandRight, int bandBottom) {}

    private final OrderedGraph ordered;
    private final ColumnLayout columns;
    private final List<ColumnBounds> columnBounds = new ArrayList<>();
    private final Box[] boxes;
    private int left = MARGIN;
    private int width = 2 * MARGIN;
    private int height = MARGIN;

    /** Lays the graph out, given the least width of each system's card. */
    GraphGeometry(OrderedGraph ordered, int[] cardWidths) {
        this.ordered = ordered;
        columns = new ColumnLayout(ordered);
        boxes = new Box[cardWidths.length];
        int[] widths = new int[columns.all().size()];
        columns.cards()
                .forEach((system, slot) -> widths[slot.column] = Math.max(widths[slot.column], cardWidths[system]));
        int perBand = columnsPerBand(widths);
        for (int last = perBand - 1; last < widths.length - 1; last += perBand) {
            left = Math.max(left, MARGIN + lanesAfter(last));
        }
        for (int first = 0; first < widths.length; first += perBand) {
            placeBand(first, Math.min(first + perBand, widths.length), widths);
        }
        columns.cards().forEach((system, slot) -> {
            ColumnBounds bounds = columnBounds.get(slot.column);
            boxes[system] = new Box(bounds.x(), y(slot) - ColumnLayout.CARD_HEIGHT / 2, bounds.width());
        });
        placeUnlinked(cardWidths);
        height += MARGIN;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    Box box(int system) {
        return boxes[system];
    }

    private int columnsPerBand(int[] widths) {
        double wide = IntStream.range(0, widths.length)
                .map(column -> widths[column] + gapAfter(column))
                .sum();
        double high = columns.height();
        if (widths.length <= MIN_BAND + 2 || wide < 4 * high) {
            return Math.max(1, widths.length);
        }
        int bands = (int) Math.round(Math.sqrt(wide / (1.1 * high)));
        return Math.max(MIN_BAND, (widths.length + bands - 1) / bands);
    }

    /** Lines between taller columns climb further, and need more room to stay apart. */
    private int gapAfter(int column) {
        List<List<Slot>> all = columns.all();
        int slots = Math.max(
                all.get(column).size(),
                all.get(Math.min(column + 1, all.size() - 1)).size());
        return 48 + Math.min(48, 3 * slots);
    }

    private int lanesAfter(int column) {
        return 2 * CORNER + LANE * columns.all().get(column).size();
    }

    private void placeBand(int first, int end, int[] widths) {
        List<Slot> slots =
                columns.all().subList(first, end).stream().flatMap(List::stream).toList();
        int top = (int) slots.stream()
                .mapToDouble(slot -> slot.centreY - slot.space / 2.0)
                .min()
                .orElse(0);
        int bottom = (int) slots.stream()
                .mapToDouble(slot -> slot.centreY + slot.space / 2.0)
                .max()
                .orElse(0);
        int right = left
                + IntStream.range(first, end)
                        .map(column -> widths[column] + gapAfter(column))
                        .sum()
                - gapAfter(end - 1);
        int x = left;
        for (int column = first; column < end; column++) {
            columnBounds.add(new ColumnBounds(x, widths[column], height - top, right, height + bottom - top));
            x += widths[column] + gapAfter(column);
        }
        int lanes = end < widths.length ? lanesAfter(end - 1) : 0;
        height += bottom - top + lanes;
        width = Math.max(width, right + lanes + MARGIN);
    }

    private void placeUnlinked(int[] cardWidths) {
        List<Integer> unlinked = ordered.order().stream()
                .filter(system -> !columns.cards().containsKey(system))
                .toList();
        int cardWidth =
                unlinked.stream().mapToInt(system -> cardWidths[system]).max().orElse(0);
        int stride = cardWidth + SPACING;
        int perRow = Math.max(
                (width - left - MARGIN + SPACING) / stride, Math.max(4, (int) Math.sqrt(unlinked.size() / 2.0)));
        int top = height + (columnBounds.isEmpty() ? 0 : SPACING);
        for (int i = 0; i < unlinked.size(); i++) {
            Box box = new Box(
                    left + i % perRow * stride, top + i / perRow * (ColumnLayout.CARD_HEIGHT + SPACING), cardWidth);
            boxes[unlinked.get(i)] = box;
            width = Math.max(width, box.x() + cardWidth + MARGIN);
            height = box.y() + ColumnLayout.CARD_HEIGHT;
        }
    }

    private int y(Slot slot) {
        return (int) Math.round(slot.centreY) + columnBounds.get(slot.column).shift();
    }

    /**
     * The path of a link. Backward links and conflicts meet a card off its centre, so that two links between one pair
     * do not overlap.
     */
    Line line(Link link) {
        List<Slot> route = columns.routeOf(link);
        if (route.isEmpty()) {
            return direct(boxes[link.from()], boxes[link.to()]);
        }
        boolean conflict = link.kind() == Link.Kind.CONFLICT;
        boolean backward = ordered.isBackward(link);
        int port = conflict ? -13 : backward ? 13 : 0;
        ColumnBounds start = columnBounds.get(route.get(0).column);
        int startX = start.x() + start.width();
        int startY = y(route.get(0)) + port;
        StringBuilder path = new StringBuilder("M" + point(startX, startY));
        int y = startY;
        int x = startX;
        for (int i = 1; i < route.size(); i++) {
            boolean arrives = i == route.size() - 1;
            ColumnBounds bounds = columnBounds.get(route.get(i).column);
            int nextY = y(route.get(i)) + (arrives ? port : 0);
            path.append(
                    bounds.x() > x
                            ? curve(x + (i == 1 && backward ? ARROW : 0), y, bounds.x() - ARROW, nextY)
                            : wrap(route.get(i - 1), y, nextY));
            x = bounds.x() + (arrives ? 0 : bounds.width());
            y = nextY;
            path.append('H').append(arrives && !backward && !conflict ? x - 2 : x);
        }
        return new Line(path.toString(), backward ? startX : x, backward ? startY : y, backward);
    }

    /**
     * The path of a transitive link, which has no lanes. It shows only while other cards are dimmed, so it may pass
     * behind them.
     */
    private static Line direct(Box from, Box to) {
        int x = from.x() + from.width();
        int y = from.y() + ColumnLayout.CARD_HEIGHT / 2;
        int endY = to.y() + ColumnLayout.CARD_HEIGHT / 2;
        return new Line("M" + point(x, y) + curve(x, y, to.x() - ARROW, endY), to.x(), endY, false);
    }

    private static String curve(int x, int y, int endX, int endY) {
        int pull = Math.abs(endX - x) / 2;
        int reach = endX > x ? pull : Math.min(pull, 4 * MARGIN);
        return "C" + point(x + reach, y) + " " + point(endX - reach, endY) + " " + point(endX, endY);
    }

    /** The path from the end of one band, back beneath it, to the start of the next. */
    private String wrap(Slot from, int y, int endY) {
        ColumnBounds bounds = columnBounds.get(from.column);
        List<Slot> column = columns.all().get(from.column);
        int lane = LANE * (column.size() - 1 - column.indexOf(from));
        int outer = bounds.bandRight() + 2 * CORNER + lane;
        int under = bounds.bandBottom() + CORNER + lane;
        int inner = MARGIN + lane;
        return "H" + (outer - CORNER) + "Q" + point(outer, y) + " " + point(outer, y + CORNER)
                + "V" + (under - CORNER) + "Q" + point(outer, under) + " " + point(outer - CORNER, under)
                + "H" + (inner + CORNER) + "Q" + point(inner, under) + " " + point(inner, under + CORNER)
                + "V" + (endY - CORNER) + "Q" + point(inner, endY) + " " + point(inner + CORNER, endY);
    }

    private static String point(int x, int y) {
        return x + "," + y;
    }
}
