package dev.mecs.processor.model;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Computes the hashes by which a registry detects that a type or module was recompiled without it. */
final class Fingerprints {
    private Fingerprints() {}

    static long of(ModuleModel module) {
        StringBuilder text = new StringBuilder();
        module.stepClasses().stream().map(ClassRef::canonicalName).sorted().forEach(text::append);
        for (MethodModel method : module.methods()) {
            text.append(method.name())
                    .append(method.id())
                    .append(describe(method.role()))
                    .append(describe(method.prediction()));
            for (Condition condition : method.conditions()) {
                text.append(condition.singleton().type().canonicalName()).append(condition.constants());
            }
            text.append(describe(method.signature())).append('\n');
        }
        return hash(text.toString());
    }

    static long of(QueryModel query) {
        return hash(describe(query.signature()));
    }

    /** The layout and {@code toggled} are left out, since all code that knows them is generated with the record. */
    static long of(RecordModel record) {
        return hash(record.kind().name()
                + record.scope()
                + (record.recipient() != null)
                + describe(record.marks())
                + describe(record.prediction())
                + (record.history() > 0 ? " history" : ""));
    }

    static long hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits();
    }

    /** The code of a component's queries depends on whether it has each mark. */
    private static String describe(SearchMarks marks) {
        return (marks.coordinates().isEmpty() ? "" : " coordinates") + (marks.indexed() == null ? "" : " indexed");
    }

    private static String describe(RecordModel.PredictionMark mark) {
        return mark == RecordModel.PredictionMark.NONE ? "" : mark.name();
    }

    private static String describe(Role role) {
        if (role instanceof Role.Observes observer) {
            return observer.difference() + observer.component().type().canonicalName();
        }
        if (role instanceof Role.EachFrame frame) {
            return "frame " + frame.order();
        }
        return role instanceof Role.EachTick tick
                ? "step " + tick.step()
                : role.getClass().getSimpleName();
    }

    private static String describe(Signature signature) {
        return signature.arguments().map(Fingerprints::describe).toList()
                + Stream.of(FilterKind.values())
                        .map(kind -> names(signature.filter(kind)))
                        .collect(Collectors.joining())
                + (signature.order() == null ? "" : signature.order().label());
    }

    private static String describe(Argument argument) {
        if (argument instanceof Argument.Access access) {
            return access.component().type().canonicalName()
                    + List.of(
                            access.singleton(),
                            access.writes(),
                            access.maybe(),
                            access.previous(),
                            access.fromParent(),
                            access.snap() != null)
                    + (access.confirmed() ? " confirmed" : "")
                    + (access.isAsSeen() ? " seen" : "");
        }
        if (argument instanceof Argument.Payload payload) {
            return payload.record().type().canonicalName();
        }
        if (argument instanceof Argument.Lookup lookup) {
            return lookup.query().type().canonicalName()
                    + describe(lookup.query().signature());
        }
        if (argument instanceof Argument.Shared shared) {
            return "reads " + shared.type().canonicalName();
        }
        if (argument instanceof Argument.Built built) {
            return "builds " + built.type().canonicalName();
        }
        return argument instanceof Argument.Service service ? service.name() : "scratch";
    }

    private static String names(List<RecordModel> records) {
        return records.stream()
                .map(record -> record.type().canonicalName())
                .toList()
                .toString();
    }
}
