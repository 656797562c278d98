package dev.mecs.runtime.internal.schedule.setup;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Condition;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Decides whether a method's {@code @When} annotations let it run, from the singletons as they are now. */
public final class RunCondition {
    private record Test(ColumnSet singleton, Column column, BitSet ordinals) {
        boolean passes() {
            // An ordinal is stored without a sign, in one or two bytes.
            int mask = (1 << (Byte.SIZE * column.size())) - 1;
            return ordinals.get((int) singleton.get(Store.SINGLETONS, column, 0) & mask);
        }
    }

    private static final RunCondition ALWAYS = new RunCondition(List.of());

    private final List<Test> tests;

    private RunCondition(List<Test> tests) {
        this.tests = tests;
    }

    public static RunCondition of(Store store, MethodDescriptor method) {
        List<Test> tests = new ArrayList<>();
        for (Condition condition : method.conditions()) {
            tests.add(resolve(store, method, condition));
        }
        return tests.isEmpty() ? ALWAYS : new RunCondition(tests);
    }

    private static Test resolve(Store store, MethodDescriptor method, Condition condition) {
        List<String> declared = constantsOf(condition);
        BitSet ordinals = new BitSet();
        for (String constant : condition.constants()) {
            if (!declared.contains(constant)) {
                throw new IllegalStateException(method.shortName() + " runs when "
                        + condition.singleton().name() + "." + condition.field() + " is " + constant
                        + ", which is gone since that method was compiled. Rebuild the whole game.");
            }
            ordinals.set(declared.indexOf(constant));
        }
        Column column = condition.singleton().columns().stream()
                .filter(each -> each.name().equals(condition.field()))
                .findFirst()
                .orElseThrow();
        return new Test(store.columnSets().values(condition.singleton()), column, ordinals);
    }

    private static List<String> constantsOf(Condition condition) {
        for (FieldSchema field : condition.singleton().fields().fields()) {
            if (field.name().equals(condition.field()) && field.type() instanceof FieldType.Choice choice) {
                return choice.constants();
            }
        }
        return List.of();
    }

    /** Whether the method has no {@code @When}. */
    public boolean isAlways() {
        return tests.isEmpty();
    }

    public boolean holds() {
        for (int i = 0; i < tests.size(); i++) {
            if (!tests.get(i).passes()) return false;
        }
        return true;
    }

    /** Whether a write to any of these columns could change the answer. */
    public boolean dependsOn(List<ColumnSet> columnSets) {
        for (Test test : tests) {
            if (columnSets.contains(test.singleton())) return true;
        }
        return false;
    }
}
