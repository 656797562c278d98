package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import dev.mecs.laws.parts.Parts;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The source of a valid game, which its seed alone decides. */
record RandomGame(long seed, String packageName, String source) {
    static RandomGame of(long seed) {
        Dice dice = new Dice(seed);
        String packageName = "game" + Long.toHexString(seed);
        String everyType = Arrays.stream(Parts.class.getClasses())
                .filter(type -> type.isRecord() && type != Parts.Pair.class)
                .map(type -> type.getSimpleName() + ".class")
                .sorted()
                .collect(Collectors.joining(", "));
        String source = """
                package %s;

                import static dev.mecs.laws.parts.Numbers.*;

                import dev.mecs.annotations.*;
                import dev.mecs.laws.parts.*;
                import dev.mecs.laws.parts.Parts.*;
                import dev.mecs.runtime.*;

                @SuppressWarnings("MECS014") // Random names decide here, and no game is ever renamed.
                @EcsGame(include = {%s})
                public final class Game {
                %s}
                """.formatted(packageName, everyType, (Systems.write(dice) + Handlers.write(dice)).indent(4));
        return new RandomGame(seed, packageName, source);
    }

    AssertionError failure(Throwable cause) {
        return new AssertionError("Seed %d: %s%n%s".formatted(seed, cause.getMessage(), source), cause);
    }
}
