package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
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
 * Finds static state: fields that are not final, and final ones whose object is changed after its class is initialised,
 * by the simulation or by the host. Each field of the project is one mistake, however often it is used.
 */
final class MutableStatics {
    private static final String WHY = "its value is outside the game's state, so runs and replays differ";
    private static final String ELSEWHERE = "Keep state in a component (a singleton for a global), settings in a"
            + " @Resource, and buffers in a @Scratch parameter.";

    private final Program program;
    private final CallGraph graph;
    private final PointsTo pointsTo;
    private final Map<HeapObject, List<Write>> changes = new HashMap<>();
    private final Set<HeapObject> reported = new HashSet<>();
    private final Map<Member, Boolean> untouched = new HashMap<>();

    /** {@code writes} are those where the rule is not suppressed. */
    MutableStatics(Program program, CallGraph graph, PointsTo pointsTo, List<Write> writes) {
        this.program = program;
        this.graph = graph;
        this.pointsTo = pointsTo;
        writes.stream()
                .filter(write -> !write.call().actor().equals(Actor.STATIC_INITIALISER))
                .sorted(Comparator.comparing(write -> !write.call().actor().isSimulation()))
                .forEach(write -> write.objects().stream()
                        .filter(object -> object.actor.equals(Actor.STATIC_INITIALISER))
                        .forEach(object -> changes.computeIfAbsent(object, key -> new ArrayList<>())
                                .add(write)));
    }

    /** Whether {@link #check} has covered the changes to an object. */
    boolean hasReported(HeapObject object) {
        return reported.contains(object);
    }

    List<Offence> check(List<Step> steps, Function<Use, List<Step>> ways) {
        Map<ClassCode.FieldCode, List<Step>> accesses = new LinkedHashMap<>();
        for (Step step : steps) {
            Use use = step.use();
            if (use.kind() == Use.Kind.READ_STATIC || use.kind() == Use.Kind.WRITE_STATIC) {
                program.field(use.target())
                        .filter(field -> !field.isExemptFrom(Code.MECS008) && !initialises(use, field.id()))
                        .ifPresent(field -> accesses.computeIfAbsent(field, key -> new ArrayList<>())
                                .add(step));
            }
        }
        List<Offence> offences = new ArrayList<>();
        accesses.forEach((field, found) -> offence(field, found).ifPresent(offence -> {
            if (offence.step().use().inSource() && !program.isLibrary(field.id().owner())) {
                offences.add(offence);
            } else {
                found.forEach(access -> ways.apply(access.use()).forEach(way -> offences.add(offence.at(way))));
            }
        }));
        offences.addAll(checkEnums());
        return offences;
    }

    private static boolean initialises(Use use, Member field) {
        return use.method().isStaticInitialiser() && use.method().owner().name().equals(field.owner());
    }

    private Optional<Offence> offence(ClassCode.FieldCode field, List<Step> accesses) {
        String what = "the mutable static field " + field.id().label();
        if (field.traits().contains(ClassCode.FieldTrait.REASSIGNABLE)) {
            Optional<Step> access = accesses.stream()
                    .filter(step -> !isUntouchedSwitch(step.use(), field.id()))
                    .findFirst();
            return access.map(step -> new Offence(step, what, WHY, "Make it final if it never changes. " + ELSEWHERE));
        }
        return changeWithin(pointsTo.heap().staticField(field.id()).stream()).map(change -> {
            Set<Use> feeders = Value.feeders(change.call()
                    .step()
                    .back()
                    .flatMap(step -> step.use().operands().stream())
                    .toList());
            Step access = accesses.stream()
                    .filter(step -> feeders.contains(step.use()))
                    .findFirst()
                    .orElse(accesses.get(0));
            return new Offence(access, what, WHY, "It is final, but what it holds is " + changedBy(change));
        });
    }

    private static String changedBy(Write change) {
        return "changed by " + Step.describe(change.call().use()) + ". " + ELSEWHERE;
    }

    /** The first change to these objects or to what they hold. An enum constant is judged field by field instead. */
    private Optional<Write> changeWithin(Stream<HeapObject> objects) {
        if (changes.isEmpty()) return Optional.empty();
        List<HeapObject> changed =
                HeapObject.closure(objects, object -> isEnum(object) ? Stream.of() : object.contents()).stream()
                        .filter(object -> changes.containsKey(object) && !isEnum(object))
                        .toList();
        reported.addAll(changed);
        return changed.stream()
                .flatMap(object -> changes.getOrDefault(object, List.of()).stream())
                .min(Comparator.comparing(write -> !write.call().actor().isSimulation()));
    }

    private boolean isEnum(HeapObject object) {
        return program.is(object.type, "java/lang/Enum");
    }

    /** A view may keep a texture in an enum constant, so a field counts only if the simulation reads or writes it. */
    private List<Offence> checkEnums() {
        Map<String, Offence> offences = new LinkedHashMap<>();
        for (Call call : changes.isEmpty() ? List.<Call>of() : pointsTo.uses()) {
            if (call.kind() == Use.Kind.STORE && call.actor().isSimulation() && graph.reaches(call.use())) {
                checkEnumField(call.step(), call.target(), call.objects(0), offences);
            }
        }
        for (PointsTo.FieldRead read : changes.isEmpty() ? List.<PointsTo.FieldRead>of() : pointsTo.fieldReads()) {
            Activation reader = read.reader();
            Stream.concat(
                            reader.method().uses().stream().map(use -> new Step(use, reader.entry)),
                            Stream.ofNullable(reader.entry))
                    .filter(step -> graph.reaches(step.use()))
                    .findFirst()
                    .ifPresent(step -> checkEnumField(step, read.field(), read.holders().stream(), offences));
        }
        return List.copyOf(offences.values());
    }

    private void checkEnumField(Step step, Member field, Stream<HeapObject> holders, Map<String, Offence> offences) {
        holders.filter(this::isEnum)
                .filter(constant -> program.field(field).stream().noneMatch(code -> code.isExemptFrom(Code.MECS008)))
                .flatMap(constant -> changes.getOrDefault(constant, List.of()).stream()
                        .filter(write -> write.call().name().equals(field.name()))
                        .findFirst()
                        .or(() -> changeWithin(constant.in(field.name())))
                        .stream())
                .forEach(change -> offences.putIfAbsent(
                        field.label(),
                        new Offence(
                                step,
                                "the changing field " + field.label() + " of an enum constant",
                                WHY,
                                "It is " + changedBy(change))));
    }

    /**
     * Whether a library only consults an option of its own, as libGDX's collections do for their iterators. The user
     * cannot make that final, and it is a constant while nobody sets it. Numbers and objects, such as a frame's time or
     * {@code Gdx.input}, are often set by a part of the library that the host runs, which is not read.
     */
    private boolean isUntouchedSwitch(Use read, Member field) {
        ClassCode holder = program.find(field.owner()).orElseThrow();
        return program.isLibrarySwitch(read)
                && untouched.computeIfAbsent(
                        field,
                        key -> Stream.concat(program.ownUses(), holder.uses())
                                .filter(use -> use.kind() == Use.Kind.WRITE_STATIC && !initialises(use, field))
                                .flatMap(use -> program.field(use.target()).stream())
                                .noneMatch(written -> written.id().equals(field)));
    }
}
