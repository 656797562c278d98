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
 * Puts linked systems into columns, each to the right of those that it waits for, and finds their heights. A link that
 * passes a column gets a lane of its own there, so that no line runs through a card.
 */
final class Columns {
    static final int CARD_HEIGHT = 46;

    private static final int CARD_ROOM = CARD_HEIGHT + 18;
    private static final int LANE_ROOM = 9;
    private static final int SWEEPS = 12;

    /** A place in a column: a card, or a lane. */
    static final class Slot {
        final int column;
        final int room;
        double middle;

        private final Set<Slot> left = new LinkedHashSet<>();
        private final Set<Slot> right = new LinkedHashSet<>();
        private double wanted;

        private Slot(int column, int room) {
            this.column = column;
            this.room = room;
        }

        private boolean isLane() {
            return room == LANE_ROOM;
        }
    }

    private record Trunk(int source, int column) {}

    private final Flow flow;
    private final List<List<Slot>> columns = new ArrayList<>();
    private final Map<Integer, Slot> cards = new TreeMap<>();
    private final Map<Link, List<Slot>> routes = new HashMap<>();
    private final int height;

    Columns(Flow flow) {
        this.flow = flow;
        List<Link> links =
                flow.links().stream().filter(link -> !flow.isImplied(link)).toList();
        int[] columnOf = assign(links);
        flow.order().stream()
                .filter(system -> columnOf[system] >= 0)
                .forEach(system -> cards.put(system, add(columnOf[system], CARD_ROOM)));
        Map<Trunk, Slot> trunks = new HashMap<>();
        links.forEach(link -> routes.put(link, route(link, trunks)));
        height = columns.stream().mapToInt(Columns::room).max().orElse(0) + CARD_ROOM;
        columns.forEach(column -> column.forEach(slot -> slot.wanted = height / 2.0));
        columns.forEach(this::pack);
        uncross();
        straighten();
    }

    /** The height that each column stays within. Unbounded, a fan of readers would drift down like a staircase. */
    int height() {
        return height;
    }

    private static int room(List<Slot> column) {
        return column.stream().mapToInt(slot -> slot.room).sum();
    }

    /** From left to right, each from top to bottom. */
    List<List<Slot>> all() {
        return columns;
    }

    /** The slot of each system that has a link. */
    Map<Integer, Slot> cards() {
        return cards;
    }

    /** The slots that a link touches, from left to right. None if it is implied. */
    List<Slot> routeOf(Link link) {
        return routes.getOrDefault(link, List.of());
    }

    /** Each system's column, or -1 if it has no link. A full column spills into the next, to keep the drawing wide. */
    private int[] assign(List<Link> links) {
        int count = flow.order().size();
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
        for (int system : flow.order()) {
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
        // A system with more links out than in moves up to its first reader, which shortens them.
        for (int rank = count - 1; rank >= 0; rank--) {
            int system = flow.order().get(rank);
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
        return flow.isBackward(link) ? link.to() : link.from();
    }

    private int last(Link link) {
        return flow.isBackward(link) ? link.from() : link.to();
    }

    private Slot add(int column, int room) {
        while (columns.size() <= column) columns.add(new ArrayList<>());
        Slot slot = new Slot(column, room);
        // Where nothing else decides, cards keep their order and lanes pass through their middle.
        List<Slot> slots = columns.get(column);
        slots.add(slot.isLane() ? slots.size() / 2 : slots.size(), slot);
        return slot;
    }

    /** The ordinary links of one writer share their lanes, and branch off where each arrives. */
    private List<Slot> route(Link link, Map<Trunk, Slot> trunks) {
        Slot start = Objects.requireNonNull(cards.get(first(link)));
        Slot end = Objects.requireNonNull(cards.get(last(link)));
        boolean shares = link.kind() == Link.Kind.FLOW && !flow.isBackward(link);
        List<Slot> route = new ArrayList<>(List.of(start));
        for (int column = start.column + 1; column < end.column; column++) {
            route.add(
                    shares
                            ? trunks.computeIfAbsent(
                                    new Trunk(link.from(), column), trunk -> add(trunk.column(), LANE_ROOM))
                            : add(column, LANE_ROOM));
        }
        route.add(end);
        for (int i = 1; i < route.size(); i++) {
            route.get(i - 1).right.add(route.get(i));
            route.get(i).left.add(route.get(i - 1));
        }
        return route;
    }

    /** Sorts each column by the heights of its neighbours on one side, sweeping to and fro. */
    private void uncross() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            boolean rightward = sweep % 2 == 0;
            for (int i = 0; i < columns.size(); i++) {
                List<Slot> column = columns.get(rightward ? i : columns.size() - 1 - i);
                column.forEach(slot -> aim(slot, List.copyOf(rightward ? slot.left : slot.right)));
                column.sort(Comparator.comparingDouble(slot -> slot.wanted));
                pack(column);
            }
        }
    }

    /** Keeps the order, and moves each slot toward its neighbours on both sides. */
    private void straighten() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = columns.size() - 1; i >= 0; i--) {
                columns.get(i)
                        .forEach(slot -> aim(
                                slot,
                                Stream.concat(slot.left.stream(), slot.right.stream())
                                        .toList()));
                pack(columns.get(i));
            }
        }
    }

    /** Aims at the neighbours' mean height. A lane that goes on heeds only its next lanes, so that it runs level. */
    private static void aim(Slot slot, List<Slot> neighbours) {
        boolean goesOn = slot.isLane() && neighbours.stream().anyMatch(Slot::isLane);
        slot.wanted = neighbours.stream()
                .filter(other -> !goesOn || other.isLane())
                .mapToDouble(other -> other.middle)
                .average()
                .orElse(slot.middle);
    }

    /** Slots that touch, and so move as one. {@code pull} sums where each would like the pile's top to be. */
    private record Pile(int count, double pull, int room) {
        double top() {
            return pull / count;
        }
    }

    /** Puts each slot as near to where it wants to be as it can get without overlap or a change of order. */
    private void pack(List<Slot> column) {
        Deque<Pile> piles = new ArrayDeque<>();
        for (Slot slot : column) {
            Pile pile = new Pile(1, slot.wanted - slot.room / 2.0, slot.room);
            while (!piles.isEmpty() && piles.getLast().top() + piles.getLast().room() > pile.top()) {
                Pile above = piles.removeLast();
                pile = new Pile(
                        above.count() + pile.count(),
                        above.pull() + pile.pull() - (double) pile.count() * above.room(),
                        above.room() + pile.room());
            }
            piles.addLast(pile);
        }
        Iterator<Slot> slots = column.iterator();
        int above = 0;
        int spare = height - room(column);
        for (Pile pile : piles) {
            double top = Math.max(above, Math.min(above + spare, pile.top()));
            above += pile.room();
            for (int i = 0; i < pile.count(); i++) {
                Slot slot = slots.next();
                slot.middle = top + slot.room / 2.0;
                top += slot.room;
            }
        }
    }
}
