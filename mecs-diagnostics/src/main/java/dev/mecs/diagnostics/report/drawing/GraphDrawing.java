package dev.mecs.diagnostics.report.drawing;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.Link;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Draws a system graph as one SVG element that carries its own light and dark styles. It has no ids and no script, so a
 * page may hold several, and it also stands alone as a file.
 *
 * <p>A card is a {@code .system} group whose {@code data-system} is the system's id. A line is a {@code .link} group
 * with {@code data-from} and {@code data-to}. Both may be {@code .conflict} or {@code .cycle}; a card may be
 * {@code .predicted}, and a link that is {@code .implied} is hidden. While a page puts {@code .focused} on the drawing,
 * all is dimmed but what it marks {@code .lit}.
 */
public final class GraphDrawing {
    private static final String STYLE = BundledFiles.text(GraphDrawing.class, "graph.css");
    private static final int HUES = 6;
    private static final int PADDING = 14;
    private static final int NAME_SIZE = 13;
    private static final int NOTE_SIZE = 11;
    private static final int MAX_NAME = 44;
    private static final int MAX_NOTE = 34;

    private final List<SystemNode> systems;
    private final boolean runnable;
    private final Set<String> predicted;
    private final OrderedGraph ordered;
    private final GraphGeometry geometry;
    private final Map<String, Integer> hues = new HashMap<>();
    private final List<Set<Link.Kind>> faults = new ArrayList<>();

    public GraphDrawing(SystemGraph graph) {
        this(graph, Set.of());
    }

    /** {@code predicted} has the ids of the systems of which clients run at least a step ahead. */
    public GraphDrawing(SystemGraph graph, Set<String> predicted) {
        this.predicted = predicted;
        systems = graph.systems();
        runnable = graph.isRunnable();
        ordered = new OrderedGraph(graph);
        for (SystemNode system : systems) {
            hues.putIfAbsent(system.location().type(), hues.size() % HUES);
            faults.add(EnumSet.noneOf(Link.Kind.class));
        }
        for (Link link : ordered.links()) {
            if (link.kind() != Link.Kind.FLOW) {
                faults.get(link.from()).add(link.kind());
                faults.get(link.to()).add(link.kind());
            }
        }
        geometry = new GraphGeometry(
                ordered, systems.stream().mapToInt(GraphDrawing::cardWidth).toArray());
    }

    /** How many links are hidden because a longer path connects the same systems. Small graphs hide none. */
    public long hiddenLinks() {
        return ordered.links().stream().filter(ordered::isTransitive).count();
    }

    public String svg() {
        Markup svg = new Markup()
                .open(
                        "svg",
                        "xmlns",
                        "http://www.w3.org/2000/svg",
                        "class",
                        "mecs-graph",
                        "width",
                        geometry.width(),
                        "height",
                        geometry.height(),
                        "viewBox",
                        "0 0 " + geometry.width() + " " + geometry.height(),
                        "role",
                        "group",
                        "aria-label",
                        "The systems, each after those whose data it reads");
        svg.open("style").trusted(STYLE).close();
        // Conflicts and cycles are drawn last, so that they lie on top.
        ordered.links().stream().sorted(Comparator.comparing(Link::kind)).forEach(link -> link(svg.line(), link));
        ordered.order().forEach(system -> card(svg.line(), system));
        return svg.line().close().toString();
    }

    private void link(Markup svg, Link link) {
        SystemNode from = systems.get(link.from());
        SystemNode to = systems.get(link.to());
        GraphGeometry.Line line = geometry.line(link);
        String types = Diagnostic.list(link.types());
        String classes = "link " + hue(from) + " " + name(link.kind()) + (ordered.isTransitive(link) ? " implied" : "");
        svg.open("g", "class", classes, "data-from", from.id(), "data-to", to.id());
        svg.empty("path", "class", "line", "d", line.path());
        if (link.kind() == Link.Kind.CONFLICT) {
            svg.element("title", from.name() + " and " + to.name() + " both write " + types);
        } else {
            svg.empty(
                    "path",
                    "class",
                    "head",
                    "d",
                    "M" + line.tipX() + "," + line.tipY() + (line.leftward() ? "l8,-4v8z" : "l-8,-4v8z"));
            svg.element("title", to.name() + " reads " + types + " from " + from.name());
        }
        svg.close();
    }

    private void card(Markup svg, int position) {
        SystemNode system = systems.get(position);
        GraphGeometry.Box box = geometry.box(position);
        List<String> marks =
                faults.get(position).stream().map(GraphDrawing::name).toList();
        svg.open(
                "g",
                "class",
                ("system " + hue(system) + " " + String.join(" ", marks)).strip()
                        + (predicted.contains(system.id()) ? " predicted" : ""),
                "data-system",
                system.id(),
                "transform",
                "translate(" + box.x() + "," + box.y() + ")");
        svg.element("title", system.id() + "\n" + note(system));
        svg.empty("rect", "class", "card", "width", box.width(), "height", ColumnLayout.CARD_HEIGHT, "rx", 8);
        svg.empty(
                "rect",
                "class",
                "stripe",
                "x",
                5,
                "y",
                9,
                "width",
                3,
                "height",
                ColumnLayout.CARD_HEIGHT - 18,
                "rx",
                1.5);
        String name = shortName(system);
        int member = name.lastIndexOf('.') + 1;
        svg.open("text", "class", "name", "x", PADDING, "y", 20, "font-size", NAME_SIZE);
        svg.element("tspan", name.substring(0, member))
                .text(name.substring(member))
                .close();
        svg.element("text", shortNote(system), "class", "note", "x", PADDING, "y", 36, "font-size", NOTE_SIZE);
        if (runnable || !marks.isEmpty()) {
            badge(svg, box, runnable ? String.valueOf(ordered.rank(position) + 1) : String.join(", ", marks));
        }
        svg.close();
    }

    private static void badge(Markup svg, GraphGeometry.Box box, String text) {
        int width = textWidth(text, 10) + 10;
        int x = box.width() - width - 8;
        svg.empty("rect", "class", "badge", "x", x, "y", -8, "width", width, "height", 15, "rx", 7.5);
        svg.element("text", text, "class", "mark", "x", x + width / 2.0, "y", 3, "font-size", 10);
    }

    /** Systems of one class share a colour. */
    private String hue(SystemNode system) {
        return "hue" + hues.get(system.location().type());
    }

    private static String name(Link.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String note(SystemNode system) {
        List<String> written =
                system.writes().stream().distinct().map(DataType::name).toList();
        return written.isEmpty() ? "writes nothing" : "writes " + String.join(", ", written);
    }

    /** Keeps the end of a long name, which is the part that differs. */
    private static String shortName(SystemNode system) {
        String name = system.name();
        int excess = name.codePointCount(0, name.length()) - MAX_NAME;
        return excess <= 0 ? name : "…" + name.substring(name.offsetByCodePoints(0, excess + 1));
    }

    private static String shortNote(SystemNode system) {
        String note = note(system);
        return note.codePointCount(0, note.length()) <= MAX_NOTE
                ? note
                : note.substring(0, note.offsetByCodePoints(0, MAX_NOTE - 1)) + "…";
    }

    private static int cardWidth(SystemNode system) {
        int text = Math.max(textWidth(shortName(system), NAME_SIZE), textWidth(shortNote(system), NOTE_SIZE));
        return Math.max(120, text + 2 * PADDING);
    }

    /**
     * Estimates a label's width without font metrics. Labels are monospaced: 0.6 em a letter, and a whole em in East
     * Asian scripts.
     */
    private static int textWidth(String text, int size) {
        return (text.codePoints().map(letter -> letter >= 0x2E80 ? 102 : 61).sum() * size + 99) / 100;
    }
}
