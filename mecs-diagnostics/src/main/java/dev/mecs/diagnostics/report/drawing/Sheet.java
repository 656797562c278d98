package dev.mecs.diagnostics.report.drawing;

import dev.mecs.diagnostics.report.Link;
import dev.mecs.diagnostics.report.drawing.Columns.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The coordinates of cards and lines. A long, thin graph is wrapped into bands, like text, and systems without links
 * fill rows at the bottom.
 */
final class Sheet {
    private static final int MARGIN = 24;
    private static final int LANE = 7;
    private static final int SPACING = 18;
    private static final int MIN_BAND = 6;
    private static final int ARROW = 7;
    private static final int CORNER = 10;

    record Box(int x, int y, int width) {}

    /** A path's data, and the point where its arrowhead touches a card. */
    record Line(String path, int tipX, int tipY, boolean leftward) {}

    /** Where a column is. {@code shift} turns its slots' heights into the sheet's; the rest are its band's edges. */
    private record Place(int x, int width, int shift, int bandRight, int bandBottom) {}

    private final Flow flow;
    private final Columns columns;
    private final List<Place> places = new ArrayList<>();
    private final Box[] boxes;
    private int left = MARGIN;
    private int width = 2 * MARGIN;
    private int height = MARGIN;

    /** A sheet for cards of at least these widths, by system. */
    Sheet(Flow flow, int[] cardWidths) {
        this.flow = flow;
        columns = new Columns(flow);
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
            Place place = places.get(slot.column);
            boxes[system] = new Box(place.x(), y(slot) - Columns.CARD_HEIGHT / 2, place.width());
        });
        placeLoose(cardWidths);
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
                .mapToDouble(slot -> slot.middle - slot.room / 2.0)
                .min()
                .orElse(0);
        int bottom = (int) slots.stream()
                .mapToDouble(slot -> slot.middle + slot.room / 2.0)
                .max()
                .orElse(0);
        int right = left
                + IntStream.range(first, end)
                        .map(column -> widths[column] + gapAfter(column))
                        .sum()
                - gapAfter(end - 1);
        int x = left;
        for (int column = first; column < end; column++) {
            places.add(new Place(x, widths[column], height - top, right, height + bottom - top));
            x += widths[column] + gapAfter(column);
        }
        int lanes = end < widths.length ? lanesAfter(end - 1) : 0;
        height += bottom - top + lanes;
        width = Math.max(width, right + lanes + MARGIN);
    }

    private void placeLoose(int[] cardWidths) {
        List<Integer> loose = flow.order().stream()
                .filter(system -> !columns.cards().containsKey(system))
                .toList();
        int cardWidth =
                loose.stream().mapToInt(system -> cardWidths[system]).max().orElse(0);
        int stride = cardWidth + SPACING;
        int perRow =
                Math.max((width - left - MARGIN + SPACING) / stride, Math.max(4, (int) Math.sqrt(loose.size() / 2.0)));
        int top = height + (places.isEmpty() ? 0 : SPACING);
        for (int i = 0; i < loose.size(); i++) {
            Box box =
                    new Box(left + i % perRow * stride, top + i / perRow * (Columns.CARD_HEIGHT + SPACING), cardWidth);
            boxes[loose.get(i)] = box;
            width = Math.max(width, box.x() + cardWidth + MARGIN);
            height = box.y() + Columns.CARD_HEIGHT;
        }
    }

    private int y(Slot slot) {
        return (int) Math.round(slot.middle) + places.get(slot.column).shift();
    }

    /** Backward links and conflicts meet a card off its middle, so that two between one pair stay apart. */
    Line line(Link link) {
        List<Slot> route = columns.routeOf(link);
        if (route.isEmpty()) {
            return direct(boxes[link.from()], boxes[link.to()]);
        }
        boolean conflict = link.kind() == Link.Kind.CONFLICT;
        boolean backward = flow.isBackward(link);
        int port = conflict ? -13 : backward ? 13 : 0;
        Place start = places.get(route.get(0).column);
        int startX = start.x() + start.width();
        int startY = y(route.get(0)) + port;
        StringBuilder path = new StringBuilder("M" + point(startX, startY));
        int y = startY;
        int x = startX;
        for (int i = 1; i < route.size(); i++) {
            boolean arrives = i == route.size() - 1;
            Place place = places.get(route.get(i).column);
            int nextY = y(route.get(i)) + (arrives ? port : 0);
            path.append(
                    place.x() > x
                            ? curve(x + (i == 1 && backward ? ARROW : 0), y, place.x() - ARROW, nextY)
                            : wrap(route.get(i - 1), y, nextY));
            x = place.x() + (arrives ? 0 : place.width());
            y = nextY;
            path.append('H').append(arrives && !backward && !conflict ? x - 2 : x);
        }
        return new Line(path.toString(), backward ? startX : x, backward ? startY : y, backward);
    }

    /** An implied link has no lanes. It shows only while other cards are dimmed, and may pass behind them. */
    private static Line direct(Box from, Box to) {
        int x = from.x() + from.width();
        int y = from.y() + Columns.CARD_HEIGHT / 2;
        int endY = to.y() + Columns.CARD_HEIGHT / 2;
        return new Line("M" + point(x, y) + curve(x, y, to.x() - ARROW, endY), to.x(), endY, false);
    }

    private static String curve(int x, int y, int endX, int endY) {
        int pull = Math.abs(endX - x) / 2;
        int reach = endX > x ? pull : Math.min(pull, 4 * MARGIN);
        return "C" + point(x + reach, y) + " " + point(endX - reach, endY) + " " + point(endX, endY);
    }

    /** From the end of a band, back beneath it, to the start of the next. */
    private String wrap(Slot from, int y, int endY) {
        Place place = places.get(from.column);
        List<Slot> column = columns.all().get(from.column);
        int lane = LANE * (column.size() - 1 - column.indexOf(from));
        int outer = place.bandRight() + 2 * CORNER + lane;
        int under = place.bandBottom() + CORNER + lane;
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
