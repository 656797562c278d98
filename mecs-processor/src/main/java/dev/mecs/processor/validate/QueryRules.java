package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.Signature;
import java.util.Optional;
import java.util.function.Function;

/** Checks that the methods of a {@code @Query} interface return only an entity and its components. */
public final class QueryRules {
    private QueryRules() {}

    public static Optional<Diagnostic> check(QueryModel query) {
        String name = query.type().simpleName();
        Function<Signature.Parameter, String> subject = term -> "The query method " + name + "." + term.name();
        return SignatureRules.firstOf(query.signature(), term -> checkTerm(term, subject.apply(term)))
                .or(() -> SignatureRules.check(
                        query.signature(), "The query " + name, query.type().location(), subject, true))
                .or(() -> SearchRules.check(query));
    }

    private static Optional<Diagnostic> checkTerm(Signature.Parameter term, String subject) {
        if (term.argument() instanceof Argument.Access access) {
            return access.singleton()
                    ? SignatureRules.invalid(
                            term.location(),
                            subject + " returns the singleton "
                                    + access.component().name() + ", which belongs to no entity.",
                            "Take it as a parameter of the system instead.")
                    : Optional.empty();
        }
        return term.argument() == Argument.Service.ENTITY
                ? Optional.empty()
                : SignatureRules.invalid(
                        term.location(),
                        subject + " returns " + typeOf(term.argument()) + ", which is no part of an entity.",
                        "A query's methods return a component's reader, writer or record, or Entity.");
    }

    private static String typeOf(Argument argument) {
        return argument instanceof Argument.Payload payload
                ? "the message " + payload.record().name()
                : ((Argument.Service) argument).type().simpleName();
    }
}
