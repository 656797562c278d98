package dev.mecs.processor.javac;

import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.validate.UnreceivedMessages;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the code does with each message, which no signature tells. */
final class MessageTraffic implements UnreceivedMessages.Traffic {

    private final Program program;
    private final Set<String> sent = new HashSet<>();
    private final Set<String> looped = new HashSet<>();

    MessageTraffic(Program program, CallGraph graph, List<Step> steps) {
        this.program = program;
        Stream.concat(program.ownUses(), steps.stream().map(Step::use))
                .distinct()
                .forEach(use -> {
                    if (use.target().is(Member.COMMANDS, "send")) {
                        Value message = use.isLambda()
                                ? Value.unknown(Member.OBJECT)
                                : use.operand(use.operands().size() - 1);
                        addTypes(message, graph, sent);
                    } else if (use.target().is(Member.COMMANDS, "loopback")) {
                        addTypes(use.operand(1), graph, looped);
                    }
                });
    }

    private void addTypes(Value message, CallGraph graph, Set<String> types) {
        if (program.is(message.type(), "java/lang/Record")) {
            types.add(message.type());
        } else {
            graph.origins()
                    .anywhere(message)
                    .forEach(origin -> types.add(origin.type().isEmpty() ? Member.OBJECT : origin.type()));
        }
    }

    @Override
    public boolean maySend(RecordModel message) {
        return !Collections.disjoint(sent, program.supertypes(Member.internalName(message.type())));
    }

    @Override
    public boolean loopsBack(RecordModel message) {
        return looped.contains(Member.internalName(message.type()));
    }
}
