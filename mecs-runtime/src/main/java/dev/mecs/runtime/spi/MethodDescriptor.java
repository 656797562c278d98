package dev.mecs.runtime.spi;

import dev.mecs.runtime.UniqueID;
import java.util.List;

/**
 * The generated description of a game method.
 *
 * @param name its canonical name
 * @param owner the class that holds its code
 */
public record MethodDescriptor(
        String name,
        Class<?> owner,
        UniqueID id,
        Trigger trigger,
        List<Parameter> parameters,
        Filter filter,
        Body body) {
    /** Calls the method: once, or for each row of a block if it is a per-entity system. */
    @FunctionalInterface
    public interface Body {
        void run(Call call) throws Throwable;
    }

    /** The name that users see: the class and the method. */
    public String shortName() {
        return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
    }
}
