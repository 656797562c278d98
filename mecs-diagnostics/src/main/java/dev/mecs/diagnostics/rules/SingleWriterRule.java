package dev.mecs.diagnostics.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reports each type that more than one system writes, as MECS001. */
public final class SingleWriterRule {
    private static final String COMPONENT_FIX = """
            Only one system may write a component, so that the order of systems follows from their data. Choose one:
              - Make them @Step methods of one @EcsSystem class. They run in the steps' order and count as one writer.
                If they are for different states of the game, give each step a @When.
              - Let one write %1$s and take @Previous %1$sReader in the other, which puts its share in a component \
            of its own.
              - For a rare change, queue it with %2$scommands.loopback(message) to an @Interpreter, which may write \
            anything.""";

    private SingleWriterRule() {}

    public static List<Diagnostic> check(SystemGraph graph, Predicate<DataType> isSingleton) {
        return graph.conflicts().entrySet().stream()
                .map(entry -> conflict(entry.getKey(), entry.getValue(), isSingleton.test(entry.getKey())))
                .toList();
    }

    private static Diagnostic conflict(DataType type, List<SystemNode> writers, boolean singleton) {
        List<Location> lastFirst =
                new ArrayList<>(writers.stream().map(SystemNode::location).toList());
        Collections.reverse(lastFirst);
        String names = Diagnostic.list(writers.stream().map(SystemNode::name).toList());
        String summary = type.name() + " is " + (type.resource() ? "built" : "written") + " by " + writers.size()
                + " systems: " + names + ".";
        String simpleName = type.id().substring(type.id().lastIndexOf('.') + 1);
        String fix = type.resource()
                ? "One system builds a derived resource. Merge them, or give each a resource type of its own."
                : COMPONENT_FIX.formatted(
                                simpleName, singleton ? "" : "commands.set(entity, new " + simpleName + "(...)), or ")
                        + aboutBuilders(writers);
        return new Diagnostic(Code.MECS001, lastFirst, summary, fix);
    }

    private static String aboutBuilders(List<SystemNode> writers) {
        return writers.stream()
                .filter(writer -> writer.writes().stream().anyMatch(DataType::resource))
                .map(builder ->
                        "\n" + builder.name() + " @Builds a resource, so it can be no step and takes no Commands."
                                + " First move its write to a system of its own.")
                .collect(Collectors.joining());
    }
}
