package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes random start-up methods, interpreters and observers: every way for game code to edit between systems. */
final class Handlers {
    private final Dice dice;
    private final List<MethodText> methods = new ArrayList<>();

    private Handlers(Dice dice) {
        this.dice = dice;
    }

    static String write(Dice dice) {
        Handlers handlers = new Handlers(dice);
        handlers.startUp();
        handlers.poke();
        if (dice.oneIn(2)) handlers.poke();
        handlers.rewire();
        handlers.sweep();
        for (int count = dice.below(4); count > 0; count--) {
            handlers.observer();
        }
        return handlers.methods.stream()
                .map(method -> method.queries() + method.method())
                .collect(Collectors.joining());
    }

    private MethodText method(String name, String annotation) {
        int id = 100 + methods.size();
        MethodText method = new MethodText(name + id, id);
        method.annotate(annotation);
        methods.add(method);
        return method;
    }

    private void startUp() {
        MethodText method = method("start", "@Startup");
        method.add(
                "%s.spawnMany(3, new Ints(%s.nextInt(RANGE), 1), new Red());",
                method.parameter("EntityLibrary"), method.parameter("Rng"));
        method.add("%s.loopback(new Sweep(1), 9);", method.parameter("Commands"));
    }

    private void poke() {
        MethodText method = method("poke", "@Interpreter");
        String poke = method.parameter(dice.oneIn(2) ? "Poke" : "PokeReader");
        method.maybeWhen(dice, "SeasonReader");
        method.annotate(Inputs.filter(dice));
        Part part = dice.pick(Part.VALUES);
        String writer = method.parameter(part.writeType());
        if (dice.oneIn(3)) {
            method.add("%s.set(%s.to(), new %s());", method.parameter("EntityLibrary"), poke, dice.pick(Part.TAGS));
        }
        method.add("%s", field(part).write(writer, poke + ".value()"));
        method.add(
                "%s.send(new Note(%d, %s.to(), %s.player() + %s.nextInt(100)));",
                method.parameter("Commands"), method.id, poke, method.parameter("Sender"), method.parameter("Rng"));
    }

    private void rewire() {
        MethodText method = method("rewire", "@Interpreter");
        String rewire = method.parameter("Rewire");
        String library = method.parameter("EntityLibrary");
        String link = dice.pick(List.of("ChildOf", "ChildOf", "Keeps", "Follows", "Needs"));
        method.add("if (%s.value() == 0) %s.destroy(%1$s.from());", rewire, library);
        method.add(
                "if (%s.set(%s.from(), new %s(%2$s.to()))) a = %1$s.referrers(%2$s.to(), %3$s.class).size();",
                library, rewire, link);
        method.add("%s.send(new Note(%d, %s.from(), a));", method.parameter("Commands"), method.id, rewire);
    }

    private void sweep() {
        MethodText method = method("sweep", "@Interpreter");
        String sweep = method.parameter("Sweep");
        method.maybeWhen(dice, "SeasonReader");
        Part singleton = dice.pick(Part.SINGLETONS);
        method.add(
                "if (%s.value() < 2) %s",
                sweep, field(singleton).write(method.parameter(singleton.writeType()), sweep + ".value()"));

        Part part = dice.pick(Part.VALUES);
        MethodText.Query query =
                method.query(Inputs.filter(dice), List.of("Entity entity();", part.writeType() + " value();"));
        method.add("for (%s row : %s) {", query.type(), query.parameter());
        method.add(
                "    if (mix(%s.value(), row.entity().index()) %% %d != 0) continue;",
                sweep, dice.pick(List.of(3, 40, 300)));
        if (dice.oneIn(2)) {
            method.add(
                    "    %s.remove(row.entity(), %s.class);", method.parameter("EntityLibrary"), dice.pick(Part.TAGS));
        }
        method.add("    %s\n}", field(part).write("row.value()", sweep + ".value()"));
    }

    private void observer() {
        String event = dice.pick(List.of("OnAdded", "OnChanged", "OnRemoved"));
        Part part = dice.pick(event.equals("OnChanged") && dice.oneIn(4) ? Part.SINGLETONS : Part.VALUES);
        MethodText method = method("observe", "@%s(%s.class)".formatted(event, part.name()));
        String entity = part.singleton() ? method.parameter("FocusReader") + ".to()" : method.parameter("Entity");
        String value = method.parameter(part.readType(dice));
        method.add("a = mix(%s, %s);", part.a().read(value), part.b().read(value));
        method.add("%s.send(new Note(%d, %s, a));", method.parameter("Commands"), method.id, entity);
        if (dice.oneIn(2)) {
            String change = dice.oneIn(2) ? "new " + dice.pick(Part.TAGS) + "()" : "new Ints(1, 2)";
            method.add(
                    "if (mix(a, %s.index()) %% 11 == 0) %s.set(%1$s, %3$s);",
                    entity, method.parameter("EntityLibrary"), change);
        }
    }

    private Part.Field field(Part part) {
        return dice.oneIn(2) ? part.a() : part.b();
    }
}
