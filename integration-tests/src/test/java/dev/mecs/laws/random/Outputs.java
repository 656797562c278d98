package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import java.util.List;

/** Makes a system method act on its two hashes: it writes, draws, reads the clock and emits, each only at times. */
final class Outputs {
    private final Dice dice;
    private final MethodText method;

    Outputs(Dice dice, MethodText method) {
        this.dice = dice;
        this.method = method;
    }

    void writeBoth(Part part, String writer) {
        if (dice.oneIn(2)) write(part.b(), writer, "b");
        write(part.a(), writer, "a");
    }

    /** Brings a field to the goal that a hash names, and then leaves it alone. */
    void write(Part.Field field, String writer, String hash) {
        String value = field.read(writer);
        String goal = hash + " % RANGE";
        switch (dice.below(6)) {
            case 0, 1 -> method.add("%s", field.write(writer, "toward(%s, %s)".formatted(value, goal)));
            case 2, 3 -> method.add("if (%s != %s && %s) %s", value, goal, luck(), field.write(writer, goal));
            default -> method.add("%s", field.write(writer, goal));
        }
    }

    /** A condition that may come true in a later tick although nothing has changed. */
    private String luck() {
        return dice.oneIn(2)
                ? method.parameter("Rng") + ".nextBoolean()"
                : method.parameter("Tick") + ".number() % 7 < 4";
    }

    void emit(boolean perEntity) {
        String subject = perEntity ? method.parameter("Entity") : method.parameter("FocusReader") + ".to()";
        String condition = perEntity
                ? "mix(a, %s.index()) %% %d == 0".formatted(subject, dice.pick(List.of(7, 61, 199)))
                : "a % 3 == 0";
        method.add("if (%s%s) {\n    %s\n}", condition, dice.oneIn(4) ? " && " + luck() : "", command(subject));
    }

    private String command(String subject) {
        String commands = method.parameter("Commands");
        String note = "new Note(%d, %s, a)".formatted(method.id, subject);
        String tag = dice.pick(Part.TAGS);
        return switch (dice.below(10)) {
            case 0 -> "%s.set(%s, new %s());".formatted(commands, subject, tag);
            case 1 -> "%s.remove(%s, %s.class);".formatted(commands, subject, tag);
            case 2 -> "%s.loopback(new Poke(%s, b %% RANGE), %d);".formatted(commands, subject, 1 + dice.below(4));
            case 3 -> "%s.set(%s, new ChildOf(%s.to()));".formatted(commands, subject, method.parameter("FocusReader"));
            case 4 ->
                "%s.spawn(new Ints(a %% RANGE, 0), new %s(), new Keeps(%s));\n    %1$s.destroy(%3$s);"
                        .formatted(commands, tag, subject);
            case 6 -> "%s.setFor(%s, new %s(), 1 + Math.floorMod(b, 4));".formatted(commands, subject, tag);
            case 5 -> "%s.send(2, %s);".formatted(commands, note);
            default -> "%s.send(%s);".formatted(commands, note);
        };
    }
}
