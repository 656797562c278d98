package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.callgraph.Dispatcher;
import dev.mecs.processor.analysis.callgraph.PointsToAnalysis;
import dev.mecs.processor.analysis.callgraph.PointsToRoots;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.prediction.PredictedSet;
import dev.mecs.processor.validate.PredictionRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reports the calls in a predicted method whose result a client could not reproduce (MECS015): visiting a query in the
 * order of its rows, which is another on a client, and reading the whole world or a hidden component through an
 * {@code EntityLibrary}.
 */
public final class PredictedCallCheck {
    private static final Set<String> VISITS = Set.of("iterator", "forEach", "spliterator");
    private static final Set<String> WHOLE_WORLD_READS = Set.of("size", "with", "query", "referrers");
    private static final Set<String> TYPED_READS = Set.of("has", "get", "find", "ticksLeft", "singleton");

    private final GameModel game;
    private final PredictedSet set;
    private final Map<String, CallPathFinding> findings;

    private PredictedCallCheck(GameModel game, Map<String, CallPathFinding> findings) {
        this.game = game;
        this.findings = findings;
        set = PredictedSet.of(game);
    }

    /** One error for each method and mistake, however many games have the method. */
    public static List<CallPathFinding> check(PointsToAnalysis pointsTo, List<GameModel> games) {
        Map<String, CallPathFinding> findings = new LinkedHashMap<>();
        Dispatcher calls = pointsTo.dispatcher();
        for (GameModel game : games) {
            PredictedCallCheck check = new PredictedCallCheck(game, findings);
            if (!check.set.methods().isEmpty()) {
                Stream.of(calls.mecsCalls(), calls.jdkCalls(), calls.unreadCalls())
                        .flatMap(List::stream)
                        .forEach(check::check);
            }
        }
        return List.copyOf(findings.values());
    }

    private void check(Call call) {
        if (!Stream.of(VISITS, WHOLE_WORLD_READS, TYPED_READS).anyMatch(names -> names.contains(call.name()))
                || call.path().backwards().anyMatch(path -> path.operation().suppresses(Code.MECS015))) {
            return;
        }
        call.objects(0).forEach(receiver -> {
            if (receiver.site instanceof PointsToRoots.Argument root
                    && root.type().equals(receiver.type)) {
                set.methods().stream()
                        .filter(method -> root.method().id().is(Member.internalName(method.owner()), method.name()))
                        .forEach(method -> check(
                                call,
                                method,
                                method.signature()
                                        .parameters()
                                        .get(root.position())
                                        .argument()));
            }
        });
    }

    private void check(Call call, MethodModel method, Argument receiver) {
        if (receiver instanceof Argument.Lookup lookup
                && VISITS.contains(call.name())
                && lookup.query().signature().order() == null) {
            String query = lookup.query().type().simpleName();
            report(
                    call,
                    method,
                    "visits " + query + " in the order of its rows, which is another on a client",
                    "Put @OrderBy on " + query);
        } else if (receiver == Argument.Service.LIBRARY && WHOLE_WORLD_READS.contains(call.name())) {
            report(
                    call,
                    method,
                    "reads the whole world with EntityLibrary." + call.name() + ", and a client has only a part",
                    "Take an EntityQuery instead");
        } else if (receiver == Argument.Service.LIBRARY && TYPED_READS.contains(call.name())) {
            call.objects(call.operands().size() - 1)
                    .flatMap(literal -> hidden(literal.namedType()))
                    .forEach(type -> report(
                            call,
                            method,
                            "reads " + type.name() + ", whose scope is SERVER, so no client has it",
                            "Give " + type.name() + " the scope SHARED"));
        }
    }

    private Stream<RecordModel> hidden(String internalName) {
        return PredictionRules.hiddenAmong(game.types().stream()
                .filter(type -> Member.internalName(type.type()).equals(internalName)));
    }

    private void report(Call call, MethodModel method, String problem, String fix) {
        Diagnostic diagnostic = PredictionRules.refusal(set, method, method.location(), problem, fix);
        findings.putIfAbsent(
                diagnostic.summary(),
                new CallPathFinding(diagnostic, call.path().lastInSource()));
    }
}
