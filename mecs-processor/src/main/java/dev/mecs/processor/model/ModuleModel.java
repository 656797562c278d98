package dev.mecs.processor.model;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/**
 * A class that holds game methods.
 *
 * @param methods the valid ones, by name
 * @param valid false if any was left out for breaking a rule
 */
public record ModuleModel(ClassRef type, List<MethodModel> methods, boolean valid) {
    /**
     * A hash of all that a registry's contents and order depend on, so that it can tell when the module was recompiled
     * without it. Parameter names are left out, since class files lose them.
     */
    public long fingerprint() {
        StringBuilder text = new StringBuilder();
        for (MethodModel method : methods) {
            text.append(method.name()).append(method.id()).append(describe(method.role()));
            text.append(describe(method.signature())).append('\n');
        }
        return UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8))
                .getLeastSignificantBits();
    }

    private static String describe(Role role) {
        if (role instanceof Role.Observes observer) {
            return observer.difference() + observer.component().type().canonicalName();
        }
        return role instanceof Role.EachTick tick
                ? "step " + tick.step()
                : role.getClass().getSimpleName();
    }

    private static String describe(Signature signature) {
        return signature.arguments().map(ModuleModel::describe).toList()
                + names(signature.with())
                + names(signature.without())
                + names(signature.withAny());
    }

    private static String describe(Argument argument) {
        if (argument instanceof Argument.Access access) {
            return access.component().type().canonicalName()
                    + List.of(access.writes(), access.maybe(), access.previous(), access.fromParent());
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
