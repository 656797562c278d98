package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import java.util.List;
import java.util.Optional;

/** Checks where {@code @OrderBy} is used, and that a search by place can mean only one component (MECS016). */
final class SearchRules {
    private SearchRules() {}

    static Optional<Diagnostic> check(MethodModel method) {
        if (method.signature().order() == null) {
            return Optional.empty();
        }
        if (!(method.role() instanceof Role.EachFrame) || !method.perEntity()) {
            return Optional.of(new Diagnostic(
                    Code.MECS016,
                    method.location(),
                    method.shortName() + " has @OrderBy, but is no per-entity @ViewSystem.",
                    (method.role() instanceof Role.EachTick && method.perEntity()
                                    ? "A system's entities may run on several threads at once. "
                                    : "")
                            + "Put @OrderBy on a @Query interface, and walk its EntityQuery in a method that runs"
                            + " once."));
        }
        Signature signature = method.signature();
        return signature
                .arguments(Argument.Access.class)
                .filter(read -> read.fromParent() && !read.previous())
                .filter(read -> signature
                        .arguments(Argument.Access.class)
                        .anyMatch(own -> own.writes() && own.component().sameType(read.component())))
                .findFirst()
                .map(read -> new Diagnostic(
                        Code.MECS016,
                        method.location(),
                        method.shortName() + " has @OrderBy, but must visit parents first, since it writes the "
                                + read.component().name() + " that it reads @FromParent.",
                        "Remove @OrderBy, and do what needs that order in a later @ViewSystem."));
    }

    /** A view may have coordinates of its own beside its game's, so a query can meet two. */
    static Optional<Diagnostic> check(QueryModel query) {
        List<RecordModel> read = query.coordinates();
        return read.size() > 1 && read.stream().anyMatch(RecordModel::isOfView)
                ? Optional.of(new Diagnostic(
                        Code.MECS016,
                        query.type().location(),
                        "The query " + query.type().simpleName() + " reads two @Coordinates components, "
                                + read.get(0).name() + " and " + read.get(1).name() + ".",
                        "A search could mean either. Read one of them through another query."))
                : Optional.empty();
    }

    static Optional<Diagnostic> check(GameModel game) {
        List<RecordModel> marked =
                game.records().filter(RecordModel::isCoordinates).toList();
        return marked.size() > 1 && game.viewOf() == null
                ? Optional.of(new Diagnostic(
                        Code.MECS016,
                        List.of(
                                marked.get(1).type().location(),
                                marked.get(0).type().location(),
                                game.type().location()),
                        "The game " + game.type().simpleName() + " has two @Coordinates components, "
                                + marked.get(0).name() + " and " + marked.get(1).name() + ".",
                        "Keep the mark on the one that says where entities are. Tell kinds of entities apart with"
                                + " @With on their queries."))
                : Optional.empty();
    }
}
