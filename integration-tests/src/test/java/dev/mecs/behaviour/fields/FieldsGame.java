package dev.mecs.behaviour.fields;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;

/** Makes the same edit from a system, which works on staged copies, and from an interpreter, which works in place. */
@SuppressWarnings("MECS008") // Its tests reach into it.
@EcsGame
final class FieldsGame {
    enum Mood {
        CALM,
        ANGRY
    }

    record Point(int x, float y) {}

    record Box(Point min, Point max) {}

    @Component
    record Scalars(
            boolean flag,
            byte tiny,
            short small,
            char letter,
            int whole,
            long big,
            float single,
            double precise,
            Mood mood,
            Entity other) {}

    @Component
    record Shapes(
            @Capacity(8) String name,
            @Capacity(4) int[] items,
            @Capacity(2) Point[] points,
            @Capacity(2) Entity[] friends,
            @Capacity(2) Mood[] moods,
            Box box) {}

    @Component
    record Blob(@Capacity(200) byte[] small, @Capacity(300) byte[] large) {}

    @Message
    record Apply(@Recipient Entity entity) {}

    @Message
    record Letter(@Capacity(8) String text, @Capacity(3) long[] numbers, Box box, Mood mood) {}

    interface Edit {
        void apply(ScalarsWriter scalars, ShapesWriter shapes, BlobWriter blob);
    }

    @EcsSystem
    static void system(ScalarsWriter scalars, ShapesWriter shapes, BlobWriter blob, @Resource Edit edit) {
        edit.apply(scalars, shapes, blob);
    }

    @Interpreter
    static void interpreter(
            Apply apply, ScalarsWriter scalars, ShapesWriter shapes, BlobWriter blob, @Resource Edit edit) {
        edit.apply(scalars, shapes, blob);
    }

    @Interpreter
    static void read(LetterReader letter, @Resource Log log) {
        log.add(letter.text());
        log.add(letter.numbersLength());
        log.add(letter.numbers(1));
        log.add(letter.box().max().x());
        log.add(letter.mood());
        log.add(letter.toRecord().box());
    }
}
