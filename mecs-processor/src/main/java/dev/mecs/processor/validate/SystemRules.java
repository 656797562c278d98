package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.Ordering;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the parameters of a system or a step. */
final class SystemRules {
    private final MethodModel method;
    private final String name;

    SystemRules(MethodModel method) {
        this.method = method;
        name = method.shortName();
    }

    Optional<Diagnostic> check() {
        return SignatureRules.firstOf(method.signature(), this::check);
    }

    private Optional<Diagnostic> check(Signature.Parameter parameter) {
        Argument argument = parameter.argument();
        Location at = parameter.location();
        if (argument instanceof Argument.Payload payload) {
            return SignatureRules.invalid(
                    at,
                    "The system " + name + " takes the message "
                            + payload.record().name() + ".",
                    "Only an @Interpreter takes a message, as its first parameter.");
        }
        if (argument == Argument.Service.LIBRARY) {
            return SignatureRules.invalid(
                    at,
                    "The system " + name + " takes EntityLibrary, but entities cannot change while systems run.",
                    method.signature().arguments(Argument.Built.class).findAny().isPresent()
                            ? "Take an EntityQuery to read entities."
                            : "Take Commands to queue changes for the next tick,"
                                    + " and an EntityQuery to read other entities.");
        }
        if (argument == Argument.Service.SENDER) {
            return SignatureRules.invalid(
                    at,
                    "The system " + name + " takes Sender, but handles no message.",
                    "Only an @Interpreter has a sender. Remove the parameter.");
        }
        // No view system may build, as IsolationRules says.
        if (argument instanceof Argument.Built built && method.role() instanceof Role.EachTick) {
            return whyCannotBuild()
                    .flatMap(reason -> SignatureRules.invalid(
                            at,
                            name + " @Builds " + built.type().simpleName() + ", but " + reason + ".",
                            "A derived resource is in no checksum, so it must follow from the"
                                    + " state alone. Build it in a once-per-tick @EcsSystem method,"
                                    + " from an EntityQuery, with no every, Tick, Rng or Commands."
                                    + " To find entities by place or by a field,"
                                    + " @Coordinates and @Indexed need no resource."));
        }
        if (!method.perEntity()) {
            return Optional.empty();
        }
        if (argument instanceof Argument.Access access && access.singleton() && access.writes()) {
            return SignatureRules.invalid(
                    at,
                    name + " runs for each entity, but writes the singleton "
                            + access.component().name() + ".",
                    "Write it from a once-per-tick system that walks an EntityQuery, or from an @Interpreter.");
        }
        return argument instanceof Argument.Lookup lookup ? checkLookup(lookup.query(), at) : Optional.empty();
    }

    private Optional<String> whyCannotBuild() {
        Signature signature = method.signature();
        if (method.perEntity()) return Optional.of("runs for each entity");
        if (method.isStep()) return Optional.of("is a step");
        if (method.role() instanceof Role.EachTick tick && tick.every() != 1) {
            return Optional.of("has every = " + tick.every());
        }

        return Stream.of(
                        Argument.Service.TICK,
                        Argument.Service.RNG,
                        Argument.Service.PREDICTABLE_RNG,
                        Argument.Service.COMMANDS)
                .filter(signature::takes)
                .findFirst()
                .map(service -> "takes " + service.type().simpleName());
    }

    private Optional<Diagnostic> checkLookup(QueryModel query, Location at) {
        String queryName = query.type().simpleName();
        for (Argument.Access term :
                query.signature().arguments(Argument.Access.class).toList()) {
            String type = term.component().name();
            boolean written = method.signature()
                    .arguments(Argument.Access.class)
                    .anyMatch(own -> own.writes() && own.component().sameType(term.component()));
            if (term.writes()) {
                return SignatureRules.invalid(
                        at,
                        name + " runs for each entity, but its query " + queryName + " gives " + type + "Writer.",
                        "Entities may run in any order, so each writes only itself. Use a "
                                + (written ? "@Previous " : "") + "reader and send"
                                + " the other entity a message with commands.loopback, or make this a once-per-tick"
                                + " system.");
            }
            if (written
                    && !term.previous()
                    && (term.fromParent() || !method.signature().excludes(query.signature()))) {
                return SignatureRules.invalid(
                        at,
                        name + " writes " + type + " for each entity, and also looks " + type + " up through "
                                + queryName + ", so what it saw would depend on the entities' order.",
                        howToReadPrevious(query, term)
                                + (term.fromParent()
                                        ? "."
                                        : ", or make the two filters exclude each other with @With and @Without."));
            }
        }
        return Optional.empty();
    }

    private static String howToReadPrevious(QueryModel query, Argument.Access term) {
        Ordering order = query.signature().order();
        Ordering.Key key = order == null ? null : order.key();
        String name = query.type().simpleName();
        return key != null && key.implied() && key.read().equals(term)
                ? "To sort by the previous value, give " + name + " a method that returns @Previous "
                        + term.component().name() + "Reader"
                : "Mark that method of " + name + " @Previous";
    }
}
