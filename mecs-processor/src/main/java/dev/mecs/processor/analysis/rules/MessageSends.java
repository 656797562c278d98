package dev.mecs.processor.analysis.rules;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.validate.UnreceivedMessages;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * Collects the message types that method bodies pass to {@code Commands.send}, {@code sendAbout} and {@code loopback},
 * for the warning about unreceived messages.
 */
public final class MessageSends implements UnreceivedMessages.Sends {

    private final Program program;
    private final Set<String> sent = new HashSet<>();
    private final Set<String> looped = new HashSet<>();

    public MessageSends(Program program, PointsToAnalysis pointsTo) {
        this.program = program;
        for (Call call : pointsTo.dispatcher().mecsCalls()) {
            if (call.target().is(Member.COMMANDS, "send") || call.target().is(Member.COMMANDS, "sendAbout")) {
                addTypes(call, call.operands().size() - 1, sent);
            } else if (call.target().is(Member.COMMANDS, "loopback")) {
                addTypes(call, 1, looped);
            }
        }
    }

    private void addTypes(Call call, int operand, Set<String> types) {
        String declared = call.operation().operand(operand).type();
        if (program.isRecord(declared)) types.add(declared);
        call.objects(operand).forEach(message -> types.add(message.type));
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
