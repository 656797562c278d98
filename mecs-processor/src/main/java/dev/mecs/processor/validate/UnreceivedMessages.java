package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.TypeModel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.util.Elements;

/** MECS012: a message of a game goes to an interpreter, or is sent out to the host and the views. */
public final class UnreceivedMessages {
    /** What method bodies tell about a message. */
    public interface Traffic {
        /** Without bodies, any message may be sent, and only a player's input is known to need an interpreter. */
        Traffic UNKNOWN = new Traffic() {};

        default boolean maySend(RecordModel message) {
            return true;
        }

        default boolean loopsBack(RecordModel message) {
            return false;
        }
    }

    private UnreceivedMessages() {}

    /** The warnings, by message. Only those declared in this compilation's source can earn one. */
    public static Map<ClassRef, Diagnostic> check(Compiled compiled, Elements elements, Traffic traffic) {
        Set<ClassRef> received = UnusedDeclarations.nestedRecords(compiled);
        Set<ClassRef> ofViews = new HashSet<>();
        compiled.views().forEach(view -> view.modules().forEach(module -> ofViews.add(module.type())));
        compiled.games().forEach(game -> game.modules().forEach(module -> ofViews.remove(module.type())));
        // A player's input goes to the simulation, so a view's interpreter does not get it.
        compiled.allModules()
                .flatMap(module -> module.methods().stream())
                .flatMap(method -> method.signature()
                        .arguments(Argument.Payload.class)
                        .filter(payload -> !payload.record().input() || !ofViews.contains(method.owner())))
                .forEach(payload -> received.add(payload.record().type()));
        Map<ClassRef, Diagnostic> warnings = new LinkedHashMap<>();
        for (TypeModel type : compiled.gamesAndViews().stream()
                .flatMap(game -> game.types().stream())
                .toList()) {
            String name = type.type().canonicalName();
            if (type instanceof RecordModel message
                    && message.isMessage()
                    && compiled.isSource(name)
                    && !received.contains(type.type())
                    && !SuppressedCodes.lifts(elements.getTypeElement(name), Code.MECS012)) {
                describe(message, traffic).ifPresent(warning -> warnings.put(type.type(), warning));
            }
        }
        return warnings;
    }

    private static Optional<Diagnostic> describe(RecordModel message, Traffic traffic) {
        boolean inward = message.input() || traffic.loopsBack(message);
        if (!inward && traffic.maySend(message)) {
            return Optional.empty();
        }
        String name = message.name();
        String though = message.input()
                ? ", though players may send it"
                : inward ? ", though it is given to Commands.loopback" : ", and it is never given to Commands.send";
        return Optional.of(new Diagnostic(
                Code.MECS012,
                message.type().location(),
                "Nothing receives the message " + name + ": no @Interpreter takes it" + though + ".",
                "Add a method such as @Interpreter static void on" + name + "(" + name
                        + " message) to one of the game's"
                        + " modules. A message for the host or the views goes through Commands.send."));
    }
}
