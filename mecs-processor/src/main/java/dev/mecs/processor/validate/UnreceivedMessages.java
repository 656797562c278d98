package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.TypeModel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.util.Elements;

/** Warns of a game's messages that no interpreter takes and that are never sent to the host or the views (MECS012). */
public final class UnreceivedMessages {
    /** How method bodies send each message. */
    public interface Sends {
        /** Without bodies, any message may be sent, and only a player's input is known to need an interpreter. */
        Sends UNKNOWN = new Sends() {};

        default boolean maySend(RecordModel message) {
            return true;
        }

        default boolean loopsBack(RecordModel message) {
            return false;
        }
    }

    private UnreceivedMessages() {}

    /** Returns the warnings by message. Only messages declared in this compilation's source get one. */
    public static Map<ClassRef, Diagnostic> check(Compilation compilation, Elements elements, Sends sends) {
        Set<ClassRef> received = UnusedDeclarations.nestedRecords(compilation);
        Set<ClassRef> ofViews = new HashSet<>();
        compilation.views().forEach(view -> view.modules().forEach(module -> ofViews.add(module.type())));
        compilation.games().forEach(game -> game.modules().forEach(module -> ofViews.remove(module.type())));
        // A player's input goes to the simulation, so a view's interpreter does not get it.
        compilation
                .allModules()
                .flatMap(module -> module.methods().stream())
                .flatMap(method -> method.signature()
                        .arguments(Argument.Payload.class)
                        .filter(payload -> !payload.record().input() || !ofViews.contains(method.owner())))
                .forEach(payload -> received.add(payload.record().type()));
        Map<ClassRef, Diagnostic> warnings = new LinkedHashMap<>();
        for (TypeModel type : compilation.gamesAndViews().stream()
                .flatMap(game -> game.types().stream())
                .toList()) {
            String name = type.type().canonicalName();
            if (type instanceof RecordModel message
                    && message.isMessage()
                    && compilation.isSource(name)
                    && !received.contains(type.type())
                    && !SuppressedCodes.suppresses(elements.getTypeElement(name), Code.MECS012)) {
                describe(message, sends).ifPresent(warning -> warnings.put(type.type(), warning));
            }
        }
        return warnings;
    }

    private static Optional<Diagnostic> describe(RecordModel message, Sends sends) {
        boolean inward = message.input() || sends.loopsBack(message);
        if (!inward && sends.maySend(message)) {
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
                        + " message) to one of the game's modules."
                        + (message.input() ? "" : " A message for the host or the views goes through Commands.send.")));
    }
}
