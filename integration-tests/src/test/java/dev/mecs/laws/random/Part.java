package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import dev.mecs.laws.parts.Numbers;
import dev.mecs.laws.parts.Parts.Clock;
import dev.mecs.laws.parts.Parts.Floats;
import dev.mecs.laws.parts.Parts.Ints;
import dev.mecs.laws.parts.Parts.Mixed;
import dev.mecs.laws.parts.Parts.Narrow;
import dev.mecs.laws.parts.Parts.Nested;
import dev.mecs.laws.parts.Parts.Pair;
import dev.mecs.laws.parts.Parts.Score;
import dev.mecs.laws.parts.Parts.Sized;
import dev.mecs.laws.parts.Parts.Weather;
import dev.mecs.laws.parts.Parts.Wide;
import java.util.List;
import java.util.function.BiFunction;

/** A component that holds the numbers a and b: how a host makes it, and how source text reads and writes it. */
record Part(String name, BiFunction<Integer, Integer, Object> factory, Field a, Field b) {
    /** Formats that take the accessor and, for a write, the value. */
    record Field(String getter, String setter) {
        static Field of(String path, String type) {
            return type.equals("int")
                    ? new Field("%s." + path + "()", "%s." + path + "(%s);")
                    : new Field("(int) %s." + path + "()", "%s." + path + "((" + type + ") (%s));");
        }

        String read(String accessor) {
            return getter.formatted(accessor);
        }

        String write(String accessor, String value) {
            return setter.formatted(accessor, value);
        }
    }

    private static final Part SIZED = new Part(
            "Sized",
            (a, b) -> new Sized(new int[a], "x".repeat(b)),
            Field.of("itemsLength", "int"),
            new Field("%s.text().length()", "%s.text(\"x\".repeat(%s));"));

    static final List<Part> VALUES = List.of(
            flat("Ints", Ints::new, "int", "int"),
            flat("Floats", (a, b) -> new Floats(a, b), "float", "float"),
            flat("Narrow", (a, b) -> new Narrow(a.byteValue(), b.shortValue()), "byte", "short"),
            flat("Wide", (a, b) -> new Wide(a, b), "long", "double"),
            flat("Mixed", (a, b) -> new Mixed((char) a.intValue(), b), "char", "float"),
            new Part(
                    "Nested",
                    (a, b) -> new Nested(new Pair(a, b)),
                    Field.of("pair().a", "int"),
                    Field.of("pair().b", "int")),
            SIZED);

    static final List<Part> SINGLETONS = List.of(
            flat("Clock", Clock::new, "int", "int"),
            flat("Score", (a, b) -> new Score(a, b.byteValue()), "long", "byte"),
            flat("Weather", (a, b) -> new Weather(a, b), "float", "int"));

    static final List<String> TAGS = List.of("Red", "Green", "Blue");

    private static Part flat(
            String name, BiFunction<Integer, Integer, Object> factory, String typeOfA, String typeOfB) {
        return new Part(name, factory, Field.of("a", typeOfA), Field.of("b", typeOfB));
    }

    boolean singleton() {
        return SINGLETONS.contains(this);
    }

    Object make(Dice dice) {
        return factory.apply(dice.below(Numbers.RANGE), dice.below(Numbers.RANGE));
    }

    /** The reader, or at times the record where its accessors are spelt the same. */
    String readType(Dice dice) {
        return this != SIZED && dice.oneIn(4) ? name : name + "Reader";
    }

    String writeType() {
        return name + "Writer";
    }
}
