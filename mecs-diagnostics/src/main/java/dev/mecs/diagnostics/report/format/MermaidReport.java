package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.Game;
import dev.mecs.diagnostics.report.Link;
import dev.mecs.diagnostics.report.Report;
import java.util.List;

/**
 * Writes a report's system graphs as one Mermaid flowchart, for a README or a pull request. With several games, each is
 * a subgraph.
 */
final class MermaidReport {
    private static final String CONFLICT = "stroke:#d92d43,stroke-width:3px";
    private static final String CYCLE = "stroke:#d97a06,stroke-width:3px";

    private final StringBuilder out = new StringBuilder("flowchart LR\n");
    private int nodes;
    private int links;

    private MermaidReport() {}

    static String of(Report report) {
        MermaidReport chart = new MermaidReport();
        List<Game> games = report.games();
        if (games.isEmpty()) {
            chart.line("none[\"This compilation has no game\"]");
        }
        for (int i = 0; i < games.size(); i++) {
            if (games.size() > 1) {
                chart.line("subgraph game" + i + "[" + quote(games.get(i).name()) + "]");
                chart.line("direction LR");
            }
            chart.graph(games.get(i).graph());
            if (games.size() > 1) {
                chart.line("end");
            }
        }
        return chart.out.toString();
    }

    private void graph(SystemGraph graph) {
        // Nodes have numbers as ids, because a system's name could be one of Mermaid's keywords.
        int first = nodes;
        for (SystemNode system : graph.systems()) {
            line("s" + nodes++ + "(" + quote(system.name()) + ")");
        }
        if (nodes == first) {
            line("s" + nodes++ + "[\"No systems\"]");
        }
        for (Link link : Link.allOf(graph)) {
            String from = "s" + (first + link.from());
            String to = "s" + (first + link.to());
            String types = String.join(", ", link.types());
            switch (link.kind()) {
                case FLOW -> line(from + " -->|" + quote(types) + "| " + to);
                case CYCLE -> fault(from, " ==>|" + quote("cycle through " + types) + "| ", to, CYCLE);
                case CONFLICT -> fault(from, " -.-|" + quote("both write " + types) + "| ", to, CONFLICT);
            }
            links++;
        }
    }

    private void fault(String from, String arrow, String to, String style) {
        line(from + arrow + to);
        line("linkStyle " + links + " " + style);
        line("style " + from + " " + style);
        line("style " + to + " " + style);
    }

    private void line(String text) {
        out.append("  ").append(text).append('\n');
    }

    /** Labels are read as Markdown and HTML, so all but letters, digits and plain punctuation becomes an entity. */
    private static String quote(String text) {
        StringBuilder label = new StringBuilder("\"");
        text.codePoints().forEach(character -> {
            if (Character.isLetterOrDigit(character) || " .,".indexOf(character) >= 0) {
                label.appendCodePoint(character);
            } else {
                label.append('#').append(character).append(';');
            }
        });
        return label.append('"').toString();
    }
}
