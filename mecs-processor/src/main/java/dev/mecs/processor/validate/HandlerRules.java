package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the parameters and filters of a start-up method, an interpreter or an observer. */
final class HandlerRules {
    private final MethodModel method;
    private final String name;
    private final List<Signature.Parameter> parameters;

    HandlerRules(MethodModel method) {
        this.method = method;
        name = method.shortName();
        parameters = method.signature().parameters();
    }

    Optional<Diagnostic> check() {
        boolean observesEntities = method.role() instanceof Role.Observes observer
                && !observer.component().isSingleton();
        if (method.signature().hasFilter() && !observesEntities && !(method.role() instanceof Role.Interprets)) {
            return SignatureRules.invalid(
                    method.location(),
                    name + " has a @With, @Without or @WithAny filter, but runs for no entity.",
                    "Remove it, or put it on a @Query interface and take an EntityQuery of that.");
        }
        if (method.signature().hasFilter() && observesRemovals()) {
            return SignatureRules.invalid(
                    method.location(),
                    name + " is an @OnRemoved with a filter, which a destroyed entity could never match.",
                    "Observe the component that you would filter by, or take it as @Maybe, which is null after a"
                            + " destroy.");
        }
        if (method.role() instanceof Role.Interprets && message() == null) {
            return SignatureRules.invalid(
                    parameters.isEmpty() ? method.location() : parameters.get(0).location(),
                    "The interpreter " + name + " does not take a message first.",
                    "Make its first parameter a @Message record, or that record's reader.");
        }
        RecordModel message = message();
        if (method.signature().hasFilter() && message != null && message.recipient() == null) {
            return SignatureRules.invalid(
                    method.location(),
                    name + " has a @With, @Without or @WithAny filter, but its message " + message.name()
                            + " has no @Recipient to test.",
                    addRecipientOr(message, "Remove the filter."));
        }
        return SignatureRules.firstOf(method.signature(), this::check);
    }

    private boolean observesRemovals() {
        return method.role().observedRemoval().isPresent();
    }

    /**
     * An observer that writes its own entity has nothing to do once that is destroyed, so it may require components.
     */
    private boolean writesItsEntity() {
        return method.signature().arguments(Argument.Access.class).anyMatch(own -> own.writes() && own.required());
    }

    private @Nullable RecordModel message() {
        return method.role() instanceof Role.Interprets
                        && !parameters.isEmpty()
                        && parameters.get(0).argument() instanceof Argument.Payload payload
                ? payload.record()
                : null;
    }

    private Optional<Diagnostic> check(Signature.Parameter parameter) {
        Argument argument = parameter.argument();
        Location at = parameter.location();
        if (argument instanceof Argument.Payload payload
                && payload.record().isMessage()
                && (message() == null || at.parameter() > 0)) {
            return SignatureRules.invalid(
                    at,
                    name + " takes the message " + payload.record().name() + ", which it does not handle.",
                    "An @Interpreter handles one message, in its first parameter. Write one for each.");
        }
        if (argument == Argument.Service.SENDER && message() == null) {
            return SignatureRules.invalid(
                    at,
                    name + " takes Sender, but handles no message.",
                    "Only an @Interpreter has a sender. Remove the parameter.");
        }
        if (argument instanceof Argument.Built built) {
            return SignatureRules.invalid(
                    at,
                    name + " @Builds " + built.type().simpleName() + ", but is no system.",
                    "Build it in a once-per-tick @EcsSystem method. In a view, take it as a @Resource and change it.");
        }
        if (argument instanceof Argument.Access access) {
            return check(access, at);
        }
        return argument == Argument.Service.ENTITY ? requireEntity(at, "an Entity") : Optional.empty();
    }

    private Optional<Diagnostic> check(Argument.Access access, Location at) {
        String type = access.component().name();
        if (access.previous()) {
            return SignatureRules.invalid(
                    at,
                    name + " reads " + type + " as @Previous, but runs before any system.",
                    "Remove @Previous: the plain value is the same here.");
        }
        if (access.writes()
                && method.role()
                        .observedRemoval()
                        .filter(access.component()::sameType)
                        .isPresent()) {
            return SignatureRules.invalid(
                    at,
                    name + " takes " + type + "Writer, but runs when " + type + " is gone.",
                    "Take " + type + " or " + type + "Reader, which gets the last value.");
        }
        if (observesRemovals() && access.required() && !writesItsEntity()) {
            return SignatureRules.invalid(
                    at,
                    name + " is an @OnRemoved that needs " + type + ", which a destroyed entity no longer has.",
                    "Take it as @Maybe, which is null after a destroy. For its last value, observe @OnRemoved(" + type
                            + ".class), or read it where the entity is destroyed.");
        }
        return access.singleton() ? Optional.empty() : requireEntity(at, "the component " + type);
    }

    private static String addRecipientOr(RecordModel message, String otherFix) {
        return message.isBuiltIn()
                ? otherFix
                : "Give " + message.name() + " a field such as @Recipient Entity entity, or "
                        + Character.toLowerCase(otherFix.charAt(0)) + otherFix.substring(1);
    }

    private Optional<Diagnostic> requireEntity(Location at, String what) {
        RecordModel message = message();
        if (message != null && message.recipient() == null) {
            return SignatureRules.invalid(
                    at,
                    name + " takes " + what + ", but its message " + message.name()
                            + " has no @Recipient to say whose.",
                    addRecipientOr(message, "Look entities up with an EntityQuery."));
        }
        boolean noEntity = method.role() instanceof Role.AtStartup
                || (method.role() instanceof Role.Observes observer
                        && observer.component().isSingleton());
        return noEntity
                ? SignatureRules.invalid(
                        at,
                        name + " takes " + what + ", but runs for no entity.",
                        "Reach entities through EntityLibrary or an EntityQuery.")
                : Optional.empty();
    }
}
