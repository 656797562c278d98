package dev.mecs.processor.javac;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the simulation's calls of code that this build does not have, and so cannot check. */
final class UnseenCode {
    private final Program program;
    private final CallGraph graph;
    private final PointsTo pointsTo;

    UnseenCode(Program program, CallGraph graph, PointsTo pointsTo) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
    }

    /** One for each class. A library's module may leave an interface to the game, so that counts only in a game. */
    List<Offence> find(List<Step> steps, boolean inAGame) {
        Map<String, Offence> found = new LinkedHashMap<>();
        for (Step step : steps) {
            if (step.use().isCall() && hasNoBody(step.use().target())) {
                found.putIfAbsent(
                        step.use().target().owner(),
                        offence(step, "Put the jar with its code on the class path of this compilation."));
            }
        }
        for (Call call : inAGame ? pointsTo.dispatcher().unreadCalls() : List.<Call>of()) {
            // A library's optional parts would all count, since a field that is never set is taken for unknown.
            boolean own = !program.isLibrary(call.use().method().owner());
            if (own && call.actor().isSimulation() && call.actor().isChecked() && graph.reaches(call.use())) {
                call.objects(0)
                        .filter(object -> isImplementedElsewhere(call, object))
                        .forEach(object -> found.putIfAbsent(
                                object.type,
                                offence(
                                        call.step(),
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
        if (object.kind != HeapObject.Kind.UNKNOWN || !object.actor.equals(Actor.HOST)) return false;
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

    private static Offence offence(Step step, String fix) {
        return new Offence(
                step,
                "calls",
                step.use().target().label(),
                "this build cannot see its code, so determinism was not checked there",
                fix);
    }
}
