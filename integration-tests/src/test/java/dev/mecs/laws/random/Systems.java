package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a valid graph of random systems: each part has one writer at most, and reads go upstream or are previous. */
final class Systems {
    private final Dice dice;
    private final StringBuilder source = new StringBuilder();
    private final List<Part> upstream = new ArrayList<>();
    private final List<String> derived = new ArrayList<>();
    private int methods;

    private Systems(Dice dice) {
        this.dice = dice;
    }

    static String write(Dice dice) {
        return new Systems(dice).writeAll();
    }

    private String writeAll() {
        List<Part> values = dice.shuffled(Part.VALUES);
        List<Part> singletons = dice.shuffled(Part.SINGLETONS);
        upstream.add(values.remove(0));
        upstream.add(singletons.remove(0));

        List<Runnable> systems = new ArrayList<>();
        if (dice.oneIn(3)) {
            List<Part> both = List.of(values.remove(0), values.remove(0));
            systems.add(() -> writerOfTwo(both.get(0), both.get(1)));
        }
        values.forEach(part -> systems.add(() -> writerOf(part)));
        singletons.forEach(part -> systems.add(() -> writerOf(part)));
        systems.add(() -> builderOf("Grid"));
        if (dice.oneIn(2)) systems.add(() -> builderOf("Index"));
        systems.add(this::emitter);
        if (dice.oneIn(2)) systems.add(this::calendar);
        dice.shuffled(systems).forEach(Runnable::run);
        return source.toString();
    }

    private void writerOf(Part part) {
        if (part.singleton()) {
            singletonWriter(part);
        } else {
            switch (dice.below(10)) {
                case 0, 1 -> steps(part);
                case 2 -> queryWriter(part);
                default -> entityWriter(part);
            }
        }
        upstream.add(part);
    }

    private void entityWriter(Part part) {
        MethodText method = system();
        Inputs inputs = inputs(method);
        switch (dice.below(10)) {
            case 0 -> {
                String tag = dice.pick(Part.TAGS);
                method.annotate("@With(" + tag + ".class)");
                inputs.addExcluded(part, tag);
            }
            case 1, 2 -> {
                method.annotate(Inputs.filter(dice));
                inputs.addParent(part);
                if (dice.oneIn(2)) inputs.addSome(true);
            }
            default -> {
                method.annotate(Inputs.filter(dice));
                inputs.addSome(true);
            }
        }
        new Outputs(dice, method).writeBoth(part, method.parameter(part.writeType()));
        finish(method, true);
    }

    private void writerOfTwo(Part required, Part optional) {
        MethodText method = system();
        inputs(method).addSome(true);
        Outputs outputs = new Outputs(dice, method);
        outputs.writeBoth(required, method.parameter(required.writeType()));
        String writer = method.parameter("@Maybe " + optional.writeType());
        method.add("if (%s == null) return;", writer);
        outputs.writeBoth(optional, writer);
        finish(method, true);
        upstream.addAll(List.of(required, optional));
    }

    private void singletonWriter(Part part) {
        MethodText method = system();
        inputs(method).addSome(false);
        new Outputs(dice, method).writeBoth(part, method.parameter(part.writeType()));
        finish(method, false);
    }

    private void queryWriter(Part part) {
        MethodText method = system();
        writeThroughQuery(method, part);
        finish(method, false);
    }

    private void writeThroughQuery(MethodText method, Part part) {
        inputs(method).addSome(false);
        MethodText.Query query = method.query(Inputs.filter(dice), List.of(part.writeType() + " value();"));
        if (dice.oneIn(3)) {
            method.add(
                    "%s row = %s.findOrNull(%s.to());\nif (row != null) {",
                    query.type(), query.parameter(), method.parameter("FocusReader"));
        } else {
            method.add("for (%s row : %s) {", query.type(), query.parameter());
        }
        new Outputs(dice, method).write(part.a(), "row.value()", "a");
        method.add("}");
    }

    /** The step that writes a reads b, so depending on their order it sees the other step's write a run later. */
    private void steps(Part part) {
        MethodText ofB = method("step");
        ofB.maybeWhen(dice, "@Previous SeasonReader");
        ofB.annotate(Inputs.filter(dice));
        inputs(ofB).addSome(true);
        new Outputs(dice, ofB).write(part.b(), ofB.parameter(part.writeType()), "b");

        MethodText ofA = method("step");
        if (dice.oneIn(4)) {
            writeThroughQuery(ofA, part);
        } else {
            String writer = ofA.parameter(part.writeType());
            if (dice.oneIn(2)) inputs(ofA).addSome(true);
            ofA.add("a = mix(a, %s);", part.b().read(writer));
            new Outputs(dice, ofA).write(part.a(), writer, "a");
        }

        List<MethodText> steps = new ArrayList<>(List.of(ofA, ofB));
        if (dice.oneIn(2)) steps.add(extraStep(part));
        StringBuilder body = new StringBuilder();
        int place = 0;
        for (MethodText step : dice.shuffled(steps)) {
            step.annotate("@Step(" + ++place + ")");
            source.append(step.queries());
            body.append(step.method());
        }
        source.append("%s\nstatic final class %s%d {\n%s}\n"
                .formatted(
                        schedule(),
                        letter().toUpperCase(Locale.ROOT),
                        methods++,
                        body.toString().indent(4)));
    }

    /** A step that only reads the part, or one that keeps undoing what another step wrote. */
    private MethodText extraStep(Part part) {
        MethodText step = method("step");
        if (dice.oneIn(2)) {
            step.add("a = mix(a, %s);", part.a().read(step.parameter(part.readType(dice))));
            new Outputs(dice, step).emit(true);
        } else {
            String writer = step.parameter(part.writeType());
            step.annotate("@With(" + dice.pick(Part.TAGS) + ".class)");
            step.add("%s", part.a().write(writer, "Math.min(3, " + part.a().read(writer) + ")"));
        }
        return step;
    }

    private void builderOf(String resource) {
        MethodText method = method(letter());
        method.annotate("@EcsSystem");
        new Inputs(dice, method, new Inputs.Scope(upstream, derived)).addSome(false);
        method.add("%s.a = a;\n%<s.b = b;", method.parameter("@Builds " + resource));
        source.append(method.queries()).append(method.method());
        derived.add(resource);
    }

    /** Changes the season in the middle of the systems, where those after it must not yet go by the new one. */
    private void calendar() {
        MethodText method = method(letter());
        method.annotate("@EcsSystem(every = %d)".formatted(5 + dice.below(8)));
        method.add("%s.term(Term.values()[%s.nextInt(4)]);", method.parameter("SeasonWriter"), method.parameter("Rng"));
        source.append(method.method());
    }

    private void emitter() {
        MethodText method = system();
        boolean perEntity = !dice.oneIn(3);
        if (perEntity) method.annotate(Inputs.filter(dice));
        inputs(method).addSome(perEntity);
        new Outputs(dice, method).emit(perEntity);
        source.append(method.queries()).append(method.method());
    }

    private void finish(MethodText method, boolean perEntity) {
        if (dice.oneIn(6)) new Outputs(dice, method).emit(perEntity);
        source.append(method.queries()).append(method.method());
    }

    private Inputs inputs(MethodText method) {
        return new Inputs(dice, method, new Inputs.Scope(upstream, derived));
    }

    private MethodText system() {
        MethodText method = method(letter());
        method.annotate(schedule());
        method.maybeWhen(dice, "@Previous SeasonReader");
        return method;
    }

    private MethodText method(String prefix) {
        methods++;
        return new MethodText(prefix + methods, methods);
    }

    /** Names break ties in the order, so random ones put a {@code @Previous} reader on either side of the writer. */
    private String letter() {
        return String.valueOf((char) ('r' + dice.below(8)));
    }

    private String schedule() {
        if (!dice.oneIn(4)) return "@EcsSystem";
        int every = 2 + dice.below(3);
        return "@EcsSystem(every = %d, offset = %d)".formatted(every, dice.below(every));
    }
}
