package dev.mecs.runtime.spi;

import dev.mecs.runtime.UniqueID;
import java.util.ArrayList;
import java.util.List;

/**
 * The generated description of a game method.
 *
 * @param name its canonical name
 * @param owner the class that holds its code
 * @param conditions its {@code @When} annotations, which must all hold for it to run
 */
public record MethodDescriptor(
        String name,
        Class<?> owner,
        UniqueID id,
        Trigger trigger,
        List<Parameter> parameters,
        Filter filter,
        Body body,
        List<Condition> conditions) {
    /** A method that runs in every state. */
    public MethodDescriptor(
            String name,
            Class<?> owner,
            UniqueID id,
            Trigger trigger,
            List<Parameter> parameters,
            Filter filter,
            Body body) {
        this(name, owner, id, trigger, parameters, filter, body, List.of());
    }

    /** Calls the method: once, or for each row of a block if it is a per-entity system. */
    @FunctionalInterface
    public interface Body {
        void run(Call call) throws Throwable;
    }

    /** The same method with one more condition. */
    public MethodDescriptor when(ComponentFactory<?> singleton, String field, List<String> constants) {
        List<Condition> more = new ArrayList<>(conditions);
        more.add(new Condition(singleton, field, constants));
        return new MethodDescriptor(name, owner, id, trigger, parameters, filter, body, List.copyOf(more));
    }

    /** Its {@code @When} annotations and its filters, in words. */
    List<String> describeConditions() {
        List<String> words = new ArrayList<>();
        for (Condition condition : conditions) {
            words.add("when " + condition.singleton().name() + " is " + String.join(" or ", condition.constants()));
        }
        filter.with().forEach(type -> words.add("with " + type.name()));
        filter.without().forEach(type -> words.add("without " + type.name()));
        if (!filter.withAny().isEmpty()) {
            words.add("with "
                    + String.join(
                            " or ",
                            filter.withAny().stream().map(RecordFactory::name).toList()));
        }
        return List.copyOf(words);
    }

    /** Its order, and what its queries are sorted or can be searched by, in words. */
    List<String> describeIndexes() {
        List<String> words = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter instanceof Parameter.Order order) words.add(order.describe(parameters));
            if (parameter instanceof Parameter.Lookup lookup) {
                words.addAll(lookup.query().describeIndexes());
            }
        }
        return words.stream().distinct().toList();
    }

    /** The name that users see: the class and the method. */
    public String shortName() {
        return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
    }
}
