package dev.mecs.diagnostics.report.drawing;

import dev.mecs.diagnostics.report.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Lays linked systems out in columns, each to the right of its dependencies, and gives each a vertical position. This
 * is a layered graph layout: a link that crosses a column gets a lane there, so that no line runs through a system's
 * card.
 */
final class ColumnLayout {
    static final int CARD_HEIGHT = 46;

    private static final int CARD_SPACE = CARD_HEIGHT + 18;
    private static final int LANE_SPACE = 9;
    private static final int SWEEPS = 12;

    /** One item of a column: a system's card, or a lane for a link that crosses the column. */
    static final class Slot {
        final int column;
        final int space;
        double centreY;

        private final Set<Slot> left = new LinkedHashSet<>();
        private final Set<Slot> right = new LinkedHashSet<>();
        private double targetY;

        private Slot(int column, int space) {
            this.column = column;
            this.space = space;
        }

        private boolean isLane() {
            return space == LANE_SPACE;
        }
    }

    private record SharedLane(int source, int column) {}

    private final OrderedGraph ordered;
    private final List<List<Slot>> columns = new ArrayList<>();
    private final Map<Integer, Slot> cards = new TreeMap<>();
    private final Map<Link, List<Slot>> routes = new HashMap<>();
    private final int height;

    ColumnLayout(OrderedGraph ordered) {
        this.ordered = ordered;
        List<Link> links = ordered.links().stream()
                .filter(link -> !ordered.isTransitive(link))
                .toList();
        int[] columnOf = assign(links);
        ordered.order().stream()
                .filter(system -> columnOf[system] >= 0)
                .forEach(system -> cards.put(system, add(columnOf[system], CARD_SPACE)));
        Map<SharedLane, Slot> sharedLanes = new HashMap<>();
        links.forEach(link -> routes.put(link, route(link, sharedLanes)));
        height = columns.stream().mapToInt(ColumnLayout::space).max().orElse(0) + CARD_SPACE;
        columns.forEach(column -> column.forEach(slot -> slot.targetY = height / 2.0));
        columns.forEach(this::pack);
        reduceCrossings();
        straighten();
    }

    /**
     * The height that each column stays within. Without a bound, a writer with many readers would push each column
     * lower than the last.
     */
    int height() {
        return height;
    }

    private static int space(List<Slot> column) {
        return column.stream().mapToInt(slot -> slot.space).sum();
    }

    /** From left to right, each from top to bottom. */
    List<List<Slot>> all() {
        return columns;
    }

    /** The slot of each system that has a link. */
    Map<Integer, Slot> cards() {
        return cards;
    }

    /** The slots that a link passes through, from left to right. A transitive link has none. */
    List<Slot> routeOf(Link link) {
        return routes.getOrDefault(link, List.of());
    }

    /**
     * Each system's column, or -1 if it has no link. A full column overflows into the next, to keep the drawing wide
     * rather than tall.
     */
    private int[] assign(List<Link> links) {
        int count = ordered.order().size();
        List<List<Integer>> before =
                Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
        List<List<Integer>> after =
                Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
        for (Link link : links) {
            before.get(last(link)).add(first(link));
            after.get(first(link)).add(last(link));
        }
        int capacity = Math.max(8, (int) (1.5 * Math.sqrt(count)));
        int[] taken = new int[count];
        int[] columnOf = new int[count];
        Arrays.fill(columnOf, -1);
        for (int system : ordered.order()) {
            if (!before.get(system).isEmpty() || !after.get(system).isEmpty()) {
                int column = before.get(system).stream()
                        .mapToInt(other -> columnOf[other] + 1)
                        .max()
                        .orElse(0);
                while (taken[column] == capacity) column++;
                columnOf[system] = column;
                taken[column]++;
            }
        }
        // A system with more links out than in moves right, next to its first reader, which shortens those links.
        for (int rank = count - 1; rank >= 0; rank--) {
            int system = ordered.order().get(rank);
            if (after.get(system).size() > before.get(system).size()) {
                int column = after.get(system).stream()
                        .mapToInt(other -> columnOf[other] - 1)
                        .min()
                        .orElseThrow();
                taken[columnOf[system]]--;
                while (taken[column] == capacity) column--;
                columnOf[system] = column;
                taken[column]++;
            }
        }
        return columnOf;
    }

    private int first(Link link) {
        return ordered.isBackward(link) ? link.to() : link.from();
    }

    private int last(Link link) {
        return ordered.isBackward(link) ? link.from() : link.to();
    }

    private Slot add(int column, int space) {
        while (columns.size() <= column) columns.add(new ArrayList<>());
        Slot slot = new Slot(column, space);
        // Where nothing else decides, cards keep their order and lanes pass through their middle.
        List<Slot> slots = columns.get(column);
        slots.add(slot.isLane() ? slots.size() / 2 : slots.size(), slot);
        return slot;
    }

    /** The ordinary links of one writer share their lanes, and branch off where each arrives. */
    private List<Slot> route(Link link, Map<SharedLane, Slot> sharedLanes) {
        Slot start = Objects.requireNonNull(cards.get(first(link)));
        Slot end = Objects.requireNonNull(cards.get(last(link)));
        boolean shares = link.kind() == Link.Kind.FLOW && !ordered.isBackward(link);
        List<Slot> route = new ArrayList<>(List.of(start));
        for (int column = start.column + 1; column < end.column; column++) {
            route.add(
                    shares
                            ? sharedLanes.computeIfAbsent(
                                    new SharedLane(link.from(), column), lane -> add(lane.column(), LANE_SPACE))
                            : add(column, LANE_SPACE));
        }
        route.add(end);
        for (int i = 1; i < route.size(); i++) {
            route.get(i - 1).right.add(route.get(i));
            route.get(i).left.add(route.get(i - 1));
        }
        return route;
    }

    /** Reduces crossings by sorting each column by its neighbours' positions, from left and right in turn. */
    private void reduceCrossings() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            boolean rightward = sweep % 2 == 0;
            for (int i = 0; i < columns.size(); i++) {
                List<Slot> column = columns.get(rightward ? i : columns.size() - 1 - i);
                column.forEach(slot -> setTarget(slot, List.copyOf(rightward ? slot.left : slot.right)));
                column.sort(Comparator.comparingDouble(slot -> slot.targetY));
                pack(column);
            }
        }
    }

    /** Keeps the order, and moves each slot toward its neighbours on both sides. */
    private void straighten() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = columns.size() - 1; i >= 0; i--) {
                columns.get(i)
                        .forEach(slot -> setTarget(
                                slot,
                                Stream.concat(slot.left.stream(), slot.right.stream())
                                        .toList()));
                pack(columns.get(i));
            }
        }
    }

    /**
     * Sets a slot's target to its neighbours' mean position. A lane that continues counts only the adjacent lanes, so
     * that its line is horizontal.
     */
    private static void setTarget(Slot slot, List<Slot> neighbours) {
        boolean continues = slot.isLane() && neighbours.stream().anyMatch(Slot::isLane);
        slot.targetY = neighbours.stream()
                .filter(other -> !continues || other.isLane())
                .mapToDouble(other -> other.centreY)
                .average()
                .orElse(slot.centreY);
    }

    /**
     * Adjacent slots that touch, and so move together. {@code topSum} adds up the top that each slot's target would
     * give the block.
     */
    private record Block(int count, double topSum, int space) {
        double top() {
            return topSum / count;
        }
    }

    /** Puts each slot as near to its target as it can get without overlap or a change of order. */
    private void pack(List<Slot> column) {
        Deque<Block> blocks = new ArrayDeque<>();
        for (Slot slot : column) {
            Block block = new Block(1, slot.targetY - slot.space / 2.0, slot.space);
            while (!blocks.isEmpty()
                    && blocks.getLast().top() + blocks.getLast().space() > block.top()) {
                Block above = blocks.removeLast();
                block = new Block(
                        above.count() + block.count(),
                        above.topSum() + block.topSum() - (double) block.count() * above.space(),
                        above.space() + block.space());
            }
            blocks.addLast(block);
        }
        Iterator<Slot> slots = column.iterator();
        int above = 0;
        int spare = height - space(column);
        for (Block block : blocks) {
            double top = Math.max(above, Math.min(above + spare, block.top()));
            above += block.space();
            for (int i = 0; i < block.count(); i++) {
                Slot slot = slots.next();
                slot.centreY = top + slot.space / 2.0;
                top += slot.space;
            }
        }
    }
}
