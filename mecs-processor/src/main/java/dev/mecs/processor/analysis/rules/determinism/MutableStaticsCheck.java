package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.callgraph.Activation;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.CallGraph;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.callgraph.ExecutionDomain;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds mutable static state that the simulation uses: fields that are not final, and final fields whose object the
 * simulation or the host changes after class initialisation. Each of the project's fields is reported once.
 */
final class MutableStaticsCheck {
    private static final String WHY = "its value is outside the game's state, so runs and replays differ";
    private static final String ELSEWHERE = "Keep state in a component (a singleton for a global), settings in a"
            + " @Resource, and buffers in a @Scratch parameter.";

    private final Program program;
    private final CallGraph graph;
    private final PointsToAnalysis pointsTo;
    private final Map<HeapObject, List<HeapWrite>> changes = new HashMap<>();
    private final Set<HeapObject> reported = new HashSet<>();
    private final Map<Member, Boolean> unsetFlags = new HashMap<>();

    /** {@code writes} are those where the rule is not suppressed. */
    MutableStaticsCheck(Program program, CallGraph graph, PointsToAnalysis pointsTo, List<HeapWrite> writes) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
        writes.stream()
                .filter(write -> !write.call().domain().equals(ExecutionDomain.STATIC_INITIALISER))
                .sorted(Comparator.comparing(write -> !write.call().domain().isSimulation()))
                .forEach(write -> write.objects().stream()
                        .filter(object -> object.domain.equals(ExecutionDomain.STATIC_INITIALISER))
                        .forEach(object -> changes.computeIfAbsent(object, key -> new ArrayList<>())
                                .add(write)));
    }

    /** Whether {@link #check} has covered the changes to an object. */
    boolean hasReported(HeapObject object) {
        return reported.contains(object);
    }

    List<Violation> check(List<CallPath> paths, Function<Operation, List<CallPath>> pathsTo) {
        Map<ClassCode.FieldCode, List<CallPath>> accesses = new LinkedHashMap<>();
        for (CallPath path : paths) {
            Operation operation = path.operation();
            if (operation.kind() == Operation.Kind.READ_STATIC || operation.kind() == Operation.Kind.WRITE_STATIC) {
                program.field(operation.target())
                        .filter(field -> !field.isExemptFrom(Code.MECS008) && !initialises(operation, field.id()))
                        .ifPresent(field -> accesses.computeIfAbsent(field, key -> new ArrayList<>())
                                .add(path));
            }
        }
        List<Violation> violations = new ArrayList<>();
        accesses.forEach((field, found) -> violation(field, found).ifPresent(violation -> {
            if (violation.path().operation().inSource()
                    && !program.isLibrary(field.id().owner())) {
                violations.add(violation);
            } else {
                found.forEach(access ->
                        pathsTo.apply(access.operation()).forEach(each -> violations.add(violation.at(each))));
            }
        }));
        violations.addAll(checkEnums());
        return violations;
    }

    private static boolean initialises(Operation operation, Member field) {
        return operation.method().isStaticInitialiser()
                && operation.method().owner().name().equals(field.owner());
    }

    private Optional<Violation> violation(ClassCode.FieldCode field, List<CallPath> accesses) {
        String what = "the mutable static field " + field.id().label();
        if (field.traits().contains(ClassCode.FieldTrait.REASSIGNABLE)) {
            Optional<CallPath> access = accesses.stream()
                    .filter(path -> !isUnsetLibraryFlag(path.operation(), field.id()))
                    .findFirst();
            return access.map(
                    path -> new Violation(path, what, WHY, "Make it final if it never changes. " + ELSEWHERE));
        }
        return changeWithin(pointsTo.heap().staticField(field.id()).stream()).map(change -> {
            Set<Operation> producers = Value.producers(change.call()
                    .path()
                    .backwards()
                    .flatMap(path -> path.operation().operands().stream())
                    .toList());
            CallPath access = accesses.stream()
                    .filter(path -> producers.contains(path.operation()))
                    .findFirst()
                    .orElse(accesses.get(0));
            return new Violation(access, what, WHY, "It is final, but what it holds is " + changedBy(change));
        });
    }

    private static String changedBy(HeapWrite change) {
        return "changed by " + CallPath.describe(change.call().operation()) + ". " + ELSEWHERE;
    }

    /** The first change to these objects or to what they hold. An enum constant is checked field by field instead. */
    private Optional<HeapWrite> changeWithin(Stream<HeapObject> objects) {
        if (changes.isEmpty()) return Optional.empty();
        List<HeapObject> changed =
                Reachable.from(objects, object -> isEnum(object) ? Stream.of() : object.contents()).stream()
                        .filter(object -> changes.containsKey(object) && !isEnum(object))
                        .toList();
        reported.addAll(changed);
        return changed.stream()
                .flatMap(object -> changes.getOrDefault(object, List.of()).stream())
                .min(Comparator.comparing(write -> !write.call().domain().isSimulation()));
    }

    private boolean isEnum(HeapObject object) {
        return program.isEnum(object.type);
    }

    /** A view may keep a texture in an enum constant, so a field counts only if the simulation reads or writes it. */
    private List<Violation> checkEnums() {
        Map<String, Violation> violations = new LinkedHashMap<>();
        for (Call call : changes.isEmpty() ? List.<Call>of() : pointsTo.operations()) {
            if (call.kind() == Operation.Kind.STORE
                    && call.domain().isSimulation()
                    && graph.reaches(call.operation())) {
                checkEnumField(call.path(), call.target(), call.objects(0), violations);
            }
        }
        for (PointsToAnalysis.FieldRead read :
                changes.isEmpty() ? List.<PointsToAnalysis.FieldRead>of() : pointsTo.fieldReads()) {
            Activation reader = read.reader();
            Stream.concat(
                            reader.method().operations().stream()
                                    .map(operation -> new CallPath(operation, reader.entry)),
                            Stream.ofNullable(reader.entry))
                    .filter(path -> graph.reaches(path.operation()))
                    .findFirst()
                    .ifPresent(path -> checkEnumField(path, read.field(), read.holders().stream(), violations));
        }
        return List.copyOf(violations.values());
    }

    private void checkEnumField(
            CallPath path, Member field, Stream<HeapObject> holders, Map<String, Violation> violations) {
        holders.filter(this::isEnum)
                .filter(constant -> program.field(field).stream().noneMatch(code -> code.isExemptFrom(Code.MECS008)))
                .flatMap(constant -> changes.getOrDefault(constant, List.of()).stream()
                        .filter(write -> write.call().name().equals(field.name()))
                        .findFirst()
                        .or(() -> changeWithin(constant.in(field.name())))
                        .stream())
                .forEach(change -> violations.putIfAbsent(
                        field.label(),
                        new Violation(
                                path,
                                "the changing field " + field.label() + " of an enum constant",
                                WHY,
                                "It is " + changedBy(change))));
    }

    /**
     * Whether a library only reads a flag of its own that nobody sets, as libGDX's collections do for their iterators.
     * The user cannot make that final, but it is constant. Numbers and objects, such as a frame's time or
     * {@code Gdx.input}, do not qualify: they are often set by library code that the host runs, which is not read.
     */
    private boolean isUnsetLibraryFlag(Operation read, Member field) {
        ClassCode holder = program.find(field.owner()).orElseThrow();
        return program.readsLibraryFlag(read)
                && unsetFlags.computeIfAbsent(
                        field,
                        key -> Stream.concat(program.ownOperations(), holder.operations())
                                .filter(operation -> operation.kind() == Operation.Kind.WRITE_STATIC
                                        && !initialises(operation, field))
                                .flatMap(operation -> program.field(operation.target()).stream())
                                .noneMatch(written -> written.id().equals(field)));
    }
}
