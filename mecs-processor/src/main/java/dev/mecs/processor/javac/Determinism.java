package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** MECS008: nothing that the simulation can reach may differ between runs, machines or versions of the JDK. */
final class Determinism {
    private final Program program;
    private final CallGraph graph;
    private final PointsTo pointsTo;
    private final List<Write> writes;
    private final ResourceWrites resources;

    Determinism(Program program, CallGraph graph, PointsTo pointsTo, List<Roots.Resource> resources) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
        this.resources = new ResourceWrites(program, resources);
        writes = Write.all(program, pointsTo);
    }

    List<Verdict> check(List<Step> steps) {
        List<Offence> offences = new ArrayList<>();
        JdkCalls calls = new JdkCalls(program, graph);
        ObjectIdentity identity = new ObjectIdentity(program);
        Function<Use, List<Step>> outsideExceptions =
                graph.waysAvoiding(use -> use.method().isForAnException(use));
        for (Step step : steps) {
            calls.check(step).forEach(offences::add);
            identity.checkDeclared(step.use(), outsideExceptions).forEach(offences::add);
        }
        HashOrder order = new HashOrder(program, pointsTo, writes);
        Dispatcher dispatcher = pointsTo.dispatcher();
        judge(pointsTo.uses(), call -> order.checkUse(call).or(() -> EntityIdentity.check(call)), offences);
        judge(dispatcher.unreadCalls(), identity::checkActual, offences);
        judge(
                dispatcher.jdkCalls(),
                call -> order.checkJdkCall(call)
                        .or(() -> UnicodeTables.checkPattern(call))
                        .or(() -> EntityIdentity.checkLookup(call)),
                offences);
        checkWrites(steps, offences);
        return Offence.distinct(
                        offences,
                        offence -> List.of(Step.describe(offence.step().use()), offence.what()))
                .map(offence -> Verdict.of(Code.MECS008, offence, "The simulation", "it cannot affect the game"))
                .toList();
    }

    private void judge(List<Call> calls, Function<Call, Optional<Offence>> rule, List<Offence> offences) {
        calls.stream()
                .filter(call -> isChecked(call) && !call.failing())
                .forEach(call -> rule.apply(call).ifPresent(offences::add));
    }

    private boolean isChecked(Call call) {
        return call.actor().isChecked()
                && graph.reaches(call.use())
                && (call.actor().equals(Actor.SIMULATION)
                        || call.step().back().allMatch(step -> graph.reaches(step.use())));
    }

    private void checkWrites(List<Step> steps, List<Offence> offences) {
        List<Write> checked = writes.stream()
                .filter(write -> write.call().actor().equals(Actor.HOST) || isChecked(write.call()))
                .filter(write -> isShared(write) || write.call().actor().equals(Actor.ASSERTION))
                .filter(write -> !write.isSuppressed(program))
                .toList();
        MutableStatics statics = new MutableStatics(program, graph, pointsTo, checked);
        offences.addAll(statics.check(steps, graph.waysAvoiding(use -> false)));
        for (Write write : checked) {
            resources
                    .changedBy(write)
                    .filter(object -> !object.isExempt() && !statics.hasReported(object))
                    .findFirst()
                    .ifPresent(object -> offences.add(resources.describe(write, object)));
        }
        List<Call> mecsCalls = pointsTo.dispatcher().mecsCalls().stream()
                .filter(this::isChecked)
                .toList();
        SideEffects.inAsserts(steps, mecsCalls, checked).forEach(offences::add);
    }

    private boolean isShared(Write write) {
        return write.objects().stream()
                .anyMatch(object -> object.actor.equals(Actor.STATIC_INITIALISER)
                        || !resources.holding(object).isEmpty());
    }

    /**
     * Which methods may depend on more than their parameters, because the rule is suppressed somewhere: in what they
     * run, or where something may change a resource or a static object that they read.
     */
    Predicate<MethodCode> unchecked() {
        Set<HeapObject> changed = new HashSet<>();
        for (Write write : writes) {
            if (isShared(write)
                    && (write.isSuppressed(program) || write.objects().stream().anyMatch(HeapObject::isExempt))) {
                resources.changedBy(write).forEach(changed::add);
                write.objects().stream()
                        .filter(object -> object.actor.equals(Actor.STATIC_INITIALISER)
                                && !write.call().actor().equals(Actor.STATIC_INITIALISER))
                        .forEach(changed::add);
            }
        }
        pointsTo.dispatcher().suppressedLibraryCalls().stream()
                .flatMap(call -> call.operands().stream().flatMap(ObjectSet::stream))
                .filter(object -> !resources.holding(object).isEmpty())
                .forEach(changed::add);
        Set<Object> unchecked =
                graph.routes().leadingTo(use -> use.lifts(Code.MECS008) || touchesUnchecked(use, changed));
        changed.forEach(object -> resources.holding(object).forEach(resource -> unchecked.add(resource.method())));
        return method -> !graph.hasEntered(method) || unchecked.contains(method);
    }

    private boolean touchesUnchecked(Use use, Set<HeapObject> changed) {
        Optional<ClassCode.FieldCode> field = use.isCall() ? Optional.empty() : program.field(use.target());
        return field.isPresent()
                && (field.get().lifted().contains(Code.MECS008.name())
                        || (use.kind() == Use.Kind.READ_STATIC
                                && !changed.isEmpty()
                                && !Collections.disjoint(
                                        changed,
                                        HeapObject.closure(
                                                pointsTo
                                                        .heap()
                                                        .staticField(field.get().id())
                                                        .stream(),
                                                HeapObject::contents))));
    }
}
