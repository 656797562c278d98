package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import dev.mecs.processor.model.TypeModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks from signatures alone that a game's methods use nothing of a view's, and that a view's methods cannot change
 * the simulation (MECS007). {@code IsolationCheck} does the same inside method bodies.
 */
public final class IsolationRules {
    /** The canonical names of the runtime's types that lead to a simulation. */
    public static final Set<String> SIMULATION_API =
            ClassRef.inApi("Simulation", "Runner", "Replay", "Recording", "Snapshot", "schema.Mirror", "schema.Probe");

    private static final Set<String> VIEW_API = ClassRef.inApi("View");
    public static final String SEND = "Send an input message with ViewInput, and let an interpreter make the change.";

    private final GameModel game;
    private final @Nullable GameModel simulated;
    private final String name;

    private IsolationRules(GameModel game) {
        this.game = game;
        simulated = game.viewOf();
        name = game.type().simpleName();
    }

    static List<Diagnostic> check(GameModel game) {
        IsolationRules rules = new IsolationRules(game);
        List<Diagnostic> errors = new ArrayList<>();
        for (ModuleModel module : game.modules()) {
            // A module listed in the wrong kind of class gives one error, whatever else its methods take.
            module.methods().stream()
                    .flatMap(method -> rules.checkRole(method).stream())
                    .findFirst()
                    .ifPresentOrElse(
                            errors::add,
                            () -> module.methods()
                                    .forEach(method -> rules.check(method).ifPresent(errors::add)));
        }
        return errors;
    }

    private Optional<Diagnostic> checkRole(MethodModel method) {
        if (simulated == null && method.role() instanceof Role.EachFrame) {
            return violation(
                    method.location(),
                    method.shortName() + " is a @ViewSystem, but its module is in the game " + name + ".",
                    "A server loads no view. "
                            + whereItCanGo(
                                    fitsAView(method),
                                    "Move it to a module of an @EcsView",
                                    fitsAGame(method),
                                    "make it an @EcsSystem"));
        }
        if (simulated != null && method.role() instanceof Role.EachTick) {
            return violation(
                    method.location(),
                    method.shortName() + " is an @EcsSystem, but its module is in the view " + name + ".",
                    whereItCanGo(
                            fitsAGame(method),
                            "Move it to a module of the game",
                            fitsAView(method),
                            "make it a @ViewSystem"));
        }
        return Optional.empty();
    }

    private static String whereItCanGo(boolean canMove, String move, boolean canChange, String change) {
        if (canMove) return move + (canChange ? ", or " + change : "") + ".";
        return canChange
                ? Character.toUpperCase(change.charAt(0)) + change.substring(1) + "."
                : "Split it into an @EcsSystem of the game and a @ViewSystem of the view.";
    }

    /** Whether it takes nothing that only a view has. */
    private static boolean fitsAGame(MethodModel method) {
        Signature signature = method.signature();
        return method.types().noneMatch(TypeModel::isOfView)
                && signature.order() == null
                && signature.allAccesses().noneMatch(Argument.Access::isOfFrame)
                && signature.arguments(Argument.Service.class).noneMatch(Argument.Service::isOfView);
    }

    /** Whether it takes nothing that only the simulation has. */
    private static boolean fitsAView(MethodModel method) {
        Signature signature = method.signature();
        return components(method.types()).noneMatch(type -> type.scope() == RecordModel.Scope.SERVER)
                && signature
                        .allAccesses()
                        .allMatch(access -> access.component().isOfView() || !(access.writes() || access.previous()))
                && signature
                        .arguments()
                        .noneMatch(argument -> argument == Argument.Service.TICK || argument instanceof Argument.Built);
    }

    private Optional<Diagnostic> check(MethodModel method) {
        return SignatureRules.firstOf(method.signature(), parameter -> check(method, parameter))
                .or(() -> components(method.types())
                        .flatMap(type -> checkNamed(method, type, method.location()).stream())
                        .findFirst());
    }

    private Optional<Diagnostic> check(MethodModel method, Signature.Parameter parameter) {
        Signature alone = new Signature(List.of(parameter), Map.of(), null);
        Location at = parameter.location();
        return components(alone.types())
                .flatMap(type -> checkNamed(method, type, at).stream())
                .findFirst()
                .or(() -> alone.allAccesses()
                        .flatMap(access -> checkAccess(method, access, at).stream())
                        .findFirst())
                .or(() -> simulated == null
                        ? checkInGame(method, parameter.argument(), at)
                        : checkInView(method, parameter.argument(), at));
    }

    private static Stream<RecordModel> components(Stream<TypeModel> types) {
        return types.flatMap(
                type -> type instanceof RecordModel record && !record.isMessage() ? Stream.of(record) : Stream.empty());
    }

    private Optional<Diagnostic> checkNamed(MethodModel method, RecordModel type, Location at) {
        if (simulated == null) {
            return type.scope() != RecordModel.Scope.VIEW
                    ? Optional.empty()
                    : violation(
                            at,
                            method.shortName() + " is in the game " + name + ", but uses " + type.name()
                                    + ", whose scope is VIEW.",
                            "A view's components never enter the simulation. Give it another scope"
                                    + (fitsAView(method)
                                            ? ", or move the method to an @EcsView"
                                                    + (method.isSystem() ? ", as a @ViewSystem." : ".")
                                            : "."));
        }
        if (type.scope() == RecordModel.Scope.SERVER) {
            return violation(
                    at,
                    method.shortName() + " is in the view " + name + ", but uses " + type.name()
                            + ", whose scope is SERVER.",
                    "It never leaves the simulation. Give it the scope SHARED"
                            + (type.isSingleton() ? "" : " or OWNER")
                            + ", or leave it out here.");
        }
        return type.scope() == RecordModel.Scope.VIEW
                        || simulated.types().stream()
                                .anyMatch(other -> other.type().equals(type.type()))
                ? Optional.empty()
                : violation(
                        at,
                        method.shortName() + " uses " + type.name() + ", which is neither in the game "
                                + simulated.type().simpleName() + " nor a view component.",
                        "Mark it @Component(scope = Scope.VIEW), or add it to the game.");
    }

    private Optional<Diagnostic> checkAccess(MethodModel method, Argument.Access access, Location at) {
        String type = access.component().name();
        boolean replicated = simulated != null && access.component().scope() != RecordModel.Scope.VIEW;
        if (replicated && access.writes()) {
            return violation(
                    at,
                    method.shortName() + " is in the view " + name + ", but writes " + type
                            + ", which is the simulation's.",
                    "Take " + type + "Reader. " + SEND);
        }
        if (replicated && access.previous()) {
            return SignatureRules.invalid(
                    at,
                    method.shortName() + " reads " + type + " as @Previous, but it does not change during a frame.",
                    "Remove @Previous, or use a query without it here."
                            + (method.isSystem() && SignatureRules.hasFloats(access.component())
                                    ? " To blend the last two ticks, use @Interpolated."
                                    : ""));
        }
        if (simulated != null && access.isAsSeen()) return HistoryRules.refuseInView(method, access, at);
        if (access.confirmed() && !(method.role() instanceof Role.EachFrame)) {
            return Optional.of(new Diagnostic(
                    Code.MECS015,
                    at,
                    method.shortName() + " reads " + type + " as @Confirmed, but is no @ViewSystem.",
                    "Remove @Confirmed, or use a query without it here."));
        }
        if (access.snap() != null && !(method.role() instanceof Role.EachFrame)) {
            return Optional.of(new Diagnostic(
                    simulated == null ? Code.MECS007 : Code.MECS006,
                    at,
                    method.shortName() + " reads " + type + " as @Interpolated, but is no @ViewSystem.",
                    "Only a frame lies between two ticks. Remove @Interpolated, or use a query without it here."));
        }
        return Optional.empty();
    }

    private Optional<Diagnostic> checkInGame(MethodModel method, Argument argument, Location at) {
        if (argument == Argument.Service.REMOVAL_CAUSE) {
            return Optional.of(new Diagnostic(
                    Code.MECS019,
                    List.of(at, game.type().location()),
                    method.shortName() + " is in the game " + name + ", but takes RemovalCause, which is a view's.",
                    "Remove the parameter. To tell a destroyed entity from one that lives on, take the Entity and an"
                            + " EntityLibrary, and ask isAlive."));
        }
        ClassRef type = argument instanceof Argument.Service service && service.isOfView()
                ? service.type()
                : argument instanceof Argument.Shared shared
                                && VIEW_API.contains(shared.type().canonicalName())
                        ? shared.type()
                        : null;
        return type == null
                ? Optional.empty()
                : violation(
                        at,
                        method.shortName() + " is in the game " + name + ", but takes " + type.simpleName()
                                + ", which is a view's.",
                        "The simulation has Tick for its time, and reaches views with Commands.send.");
    }

    private Optional<Diagnostic> checkInView(MethodModel method, Argument argument, Location at) {
        if (argument instanceof Argument.Shared shared
                && SIMULATION_API.contains(shared.type().canonicalName())) {
            return violation(
                    at,
                    method.shortName() + " is in the view " + name + ", but takes "
                            + shared.type().simpleName() + ", which reaches the simulation.",
                    SEND);
        }
        if (argument == Argument.Service.TICK) {
            return SignatureRules.invalid(
                    at, method.shortName() + " takes Tick, but the view " + name + " runs in frames.", "Take Frame.");
        }
        return argument instanceof Argument.Built built
                ? SignatureRules.invalid(
                        at,
                        method.shortName() + " @Builds " + built.type().simpleName() + ", but is in the view " + name
                                + ".",
                        "A view's resources may change freely. Give it to View.Builder, and take it as a @Resource.")
                : Optional.empty();
    }

    private Optional<Diagnostic> violation(Location at, String summary, String fix) {
        return Optional.of(new Diagnostic(Code.MECS007, List.of(at, game.type().location()), summary, fix));
    }
}
