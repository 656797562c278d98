package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the simulation's calls of code that this build does not have, and so cannot check for determinism. */
public final class MissingCodeCheck {
    private final Program program;
    private final CallGraph graph;
    private final PointsToAnalysis pointsTo;

    public MissingCodeCheck(Program program, CallGraph graph, PointsToAnalysis pointsTo) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
    }

    /**
     * Returns one violation for each missing class. An unimplemented interface counts only in a game, since a library's
     * module may leave it to the game.
     */
    public List<Violation> find(List<CallPath> paths, boolean inAGame) {
        Map<String, Violation> found = new LinkedHashMap<>();
        for (CallPath path : paths) {
            if (path.operation().isCall() && hasNoBody(path.operation().target())) {
                found.putIfAbsent(
                        path.operation().target().owner(),
                        violation(path, "Put the jar with its code on the class path of this compilation."));
            }
        }
        for (Call call : inAGame ? pointsTo.dispatcher().unreadCalls() : List.<Call>of()) {
            // Calls in libraries are skipped. A field that is never set counts as unknown, so every optional part would
            // be reported.
            boolean own =
                    !program.isTrustedLibrary(call.operation().method().owner().name());
            if (own && call.domain().isSimulation() && call.domain().isChecked() && graph.reaches(call.operation())) {
                call.objects(0)
                        .filter(object -> isImplementedElsewhere(call, object))
                        .forEach(object -> found.putIfAbsent(
                                object.type,
                                violation(
                                        call.path(),
                                        "A resource gives it an object that is made elsewhere. Make that in this"
                                                + " project, or declare it as a class that this project has.")));
            }
        }
        return List.copyOf(found.values());
    }

    private boolean hasNoBody(Member target) {
        return !program.jdk().has(target.owner())
                && !program.isMecs(target.owner())
                && !target.owner().isEmpty()
                && program.find(target.owner()).isEmpty();
    }

    private boolean isImplementedElsewhere(Call call, HeapObject object) {
        if (object.kind != HeapObject.Kind.UNKNOWN || !object.domain.equals(ExecutionDomain.HOST)) return false;
        if (program.jdk().has(object.type)) {
            return program.jdk()
                    .functionOf(object.type)
                    .filter(method -> method.name().equals(call.name()))
                    .isPresent();
        }
        return program.inJdk(call.kind(), call.target()).isEmpty()
                && !call.target().isTextOrHash()
                && !call.name().matches("equals|getClass")
                && !program.isMecs(object.type)
                && program.find(object.type)
                        .filter(code -> code.is(ClassCode.Trait.ABSTRACT))
                        .isPresent()
                && object.in(HeapObject.operand(0)).findAny().isEmpty();
    }

    private static Violation violation(CallPath path, String fix) {
        return new Violation(
                path,
                "calls",
                path.operation().target().label(),
                "this build cannot see its code, so determinism was not checked there",
                fix);
    }
}
