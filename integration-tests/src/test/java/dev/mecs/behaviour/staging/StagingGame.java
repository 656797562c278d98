package dev.mecs.behaviour.staging;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Step;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Tick;

@EcsGame
final class StagingGame {
    record Spot(short x, double y) {}

    @Component
    record Sheet(
            int level,
            long gold,
            float speed,
            byte mood,
            Spot spot,
            @Capacity(3) int[] bag,
            @Capacity(4) String name) {}

    @Component
    record Card(int number, int bonus, long seen, Entity self) {}

    @Component
    record Bonus(int points) {}

    @Component
    record Red() {}

    @Component
    record Blue() {}

    private StagingGame() {}

    /** Each step uses other columns, in another way. */
    @EcsSystem
    static final class Edit {
        private Edit() {}

        @Step(1)
        static void oneField(SheetWriter sheet) {
            sheet.gold(sheet.level() + 5_000_000_000L);
        }

        @Step(2)
        static void someRows(SheetWriter sheet) {
            switch (sheet.level() % 50) {
                case 0, 1, 2 -> sheet.mood((byte) 1);
                case 3 -> sheet.mood((byte) 2);
                default -> {}
            }
        }

        @Step(3)
        static void nested(SheetWriter sheet) {
            sheet.spot().y(sheet.spot().x() + 0.5);
        }

        @Step(4)
        static void inline(SheetWriter sheet) {
            sheet.bagLength(2);
            sheet.bag(1, sheet.bag(0) + sheet.name().length());
        }

        @Step(5)
        static void inHelper(SheetWriter sheet) {
            rename(sheet, sheet.level());
        }

        @Step(6)
        static void inDisguise(SheetWriter sheet) {
            Object same = sheet;
            if (((SheetWriter) same).level() % 100 == 99) {
                hurry((SheetWriter) same);
            }
        }

        private static void rename(SheetWriter sheet, int level) {
            sheet.name("n" + level % 10);
        }

        private static void hurry(SheetWriter sheet) {
            sheet.speed(sheet.spot().x());
        }
    }

    @EcsSystem
    static void deal(CardWriter card, @Maybe BonusReader bonus, Entity entity, Tick tick) {
        card.self(entity);
        card.bonus(bonus == null ? -1 : bonus.points());
        if (card.number() < 0) {
            throw new IllegalStateException("A negative card.");
        } else if (card.number() % 7 == 0 && tick.number() >= 4) {
            card.seen(tick.number());
        }
    }
}
