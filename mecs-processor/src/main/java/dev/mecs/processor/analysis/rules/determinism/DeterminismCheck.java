package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.Dispatcher;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToRoots;
import dev.mecs.processor.analysis.callgraph.PointsToSet;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.CallPathFinding;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Reports code that the simulation can reach and whose result may differ between runs, machines or versions of the JDK
 * (MECS008).
 *
 * <p>To forbid a member of the JDK, add a pattern to {@link ForbiddenApi}. For any other rule, write a class in this
 * package that returns {@link Violation}s, and call it from {@link #check}. Suppression, duplicates and the call path
 * in the message are handled here.
 */
public final class DeterminismCheck {
    private final Program program;
    private final CallGraph graph;
    private final PointsToAnalysis pointsTo;
    private final List<HeapWrite> writes;
    private final ResourceWriteCheck resources;

    public DeterminismCheck(
            Program program, CallGraph graph, PointsToAnalysis pointsTo, List<PointsToRoots.Resource> resources) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
        this.resources = new ResourceWriteCheck(program, resources);
        writes = HeapWrite.all(program, pointsTo);
    }

    public List<CallPathFinding> check(List<CallPath> paths) {
        List<Violation> violations = new ArrayList<>();
        ForbiddenApiCheck calls = new ForbiddenApiCheck(program, graph);
        ObjectIdentityCheck identity = new ObjectIdentityCheck(program);
        Function<Operation, List<CallPath>> outsideExceptions =
                graph.pathsAvoiding(operation -> operation.method().isForAnException(operation));
        for (CallPath path : paths) {
            calls.check(path).forEach(violations::add);
            identity.checkDeclared(path.operation(), outsideExceptions).forEach(violations::add);
        }
        HashOrderCheck order = new HashOrderCheck(program, pointsTo, writes);
        Dispatcher dispatcher = pointsTo.dispatcher();
        applyToCalls(
                pointsTo.operations(),
                call -> order.checkOperation(call).or(() -> EntityIdentityCheck.check(call)),
                violations);
        applyToCalls(dispatcher.unreadCalls(), identity::checkActual, violations);
        applyToCalls(
                dispatcher.jdkCalls(),
                call -> order.checkJdkCall(call)
                        .or(() -> UnicodeCheck.checkPattern(call))
                        .or(() -> EntityIdentityCheck.checkLookup(call)),
                violations);
        checkWrites(paths, violations);
        return Violation.distinct(
                        violations,
                        violation -> List.of(CallPath.describe(violation.path().operation()), violation.what()))
                .map(violation ->
                        CallPathFinding.of(Code.MECS008, violation, "The simulation", "it cannot affect the game"))
                .toList();
    }

    private void applyToCalls(List<Call> calls, Function<Call, Optional<Violation>> rule, List<Violation> violations) {
        calls.stream()
                .filter(call -> isChecked(call) && !call.forException())
                .forEach(call -> rule.apply(call).ifPresent(violations::add));
    }

    private boolean isChecked(Call call) {
        return call.domain().isChecked()
                && graph.reaches(call.operation())
                && (call.domain().equals(ExecutionDomain.SIMULATION)
                        || call.path().backwards().allMatch(path -> graph.reaches(path.operation())));
    }

    private void checkWrites(List<CallPath> paths, List<Violation> violations) {
        List<HeapWrite> checked = writes.stream()
                .filter(write -> write.call().domain().equals(ExecutionDomain.HOST) || isChecked(write.call()))
                .filter(write -> isShared(write) || write.call().domain().equals(ExecutionDomain.ASSERTION))
                .filter(write -> !write.isSuppressed(program))
                .toList();
        MutableStaticsCheck statics = new MutableStaticsCheck(program, graph, pointsTo, checked);
        violations.addAll(statics.check(paths, graph.pathsAvoiding(operation -> false)));
        for (HeapWrite write : checked) {
            resources
                    .changedBy(write)
                    .filter(object -> !object.isExempt() && !statics.hasReported(object))
                    .findFirst()
                    .ifPresent(object -> violations.add(resources.describe(write, object)));
        }
        List<Call> mecsCalls = pointsTo.dispatcher().mecsCalls().stream()
                .filter(this::isChecked)
                .toList();
        AssertSideEffectCheck.inAsserts(paths, mecsCalls, checked).forEach(violations::add);
    }

    private boolean isShared(HeapWrite write) {
        return write.objects().stream()
                .anyMatch(object -> object.domain.equals(ExecutionDomain.STATIC_INITIALISER)
                        || !resources.holding(object).isEmpty());
    }

    /**
     * Returns a test for the methods that may depend on more than their parameters, and so must never be skipped. That
     * is so if MECS008 is suppressed in code that they run, or in code that may change a resource or a static object
     * that they read.
     */
    public Predicate<MethodCode> unchecked() {
        Set<HeapObject> changed = new HashSet<>();
        for (HeapWrite write : writes) {
            if (isShared(write)
                    && (write.isSuppressed(program) || write.objects().stream().anyMatch(HeapObject::isExempt))) {
                resources.changedBy(write).forEach(changed::add);
                write.objects().stream()
                        .filter(object -> object.domain.equals(ExecutionDomain.STATIC_INITIALISER)
                                && !write.call().domain().equals(ExecutionDomain.STATIC_INITIALISER))
                        .forEach(changed::add);
            }
        }
        pointsTo.dispatcher().suppressedLibraryCalls().stream()
                .flatMap(call -> call.operands().stream().flatMap(PointsToSet::stream))
                .filter(object -> !resources.holding(object).isEmpty())
                .forEach(changed::add);
        Set<Object> unchecked = graph.edges()
                .leadingTo(operation -> operation.suppresses(Code.MECS008) || touchesUnchecked(operation, changed));
        changed.forEach(object -> resources.holding(object).forEach(resource -> unchecked.add(resource.method())));
        return method -> !graph.hasEntered(method) || unchecked.contains(method);
    }

    private boolean touchesUnchecked(Operation operation, Set<HeapObject> changed) {
        Optional<ClassCode.FieldCode> field = operation.isCall() ? Optional.empty() : program.field(operation.target());
        return field.isPresent()
                && (field.get().suppressed().contains(Code.MECS008.name())
                        || (operation.kind() == Operation.Kind.READ_STATIC
                                && !changed.isEmpty()
                                && !Collections.disjoint(
                                        changed,
                                        Reachable.from(
                                                pointsTo
                                                        .heap()
                                                        .staticField(field.get().id())
                                                        .stream(),
                                                HeapObject::contents))));
    }
}
