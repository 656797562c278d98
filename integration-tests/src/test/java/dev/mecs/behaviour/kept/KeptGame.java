package dev.mecs.behaviour.kept;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Sender;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Keeps results and accessors in every way that compiles. */
@EcsGame
final class KeptGame {
    @Component
    record Power(int points) {}

    @Component
    record Shield(int points) {}

    @Component
    record Seen(int points) {}

    @Message
    record Ranked(int rank, Entity entity, int points, int shield, int parentPoints) {}

    @Message
    record Cull() {}

    @Message
    record Note(@Recipient Entity entity, int number) {}

    @Message(input = true)
    record Greet() {}

    @Message
    record Heard(int player) {}

    @Query
    interface Unit {
        Entity entity();

        PowerReader power();

        @Maybe
        @Nullable
        ShieldReader shield();

        @FromParent
        @Nullable
        PowerReader parent();
    }

    @Query
    interface Growing {
        PowerWriter power();
    }

    /** Holds the first thing that it is given, as a function, which no rule about fields can see into. */
    static final class Memory {
        private @Nullable IntSupplier first;

        int firstOr(IntSupplier present) {
            if (first == null) {
                first = present;
            }
            return first.getAsInt();
        }
    }

    private record Scored(Unit unit, int score) {}

    @EcsSystem
    static void rank(EntityQuery<Unit> units, Commands commands) {
        List<Scored> sorted = StreamSupport.stream(units.spliterator(), false)
                .map(unit -> new Scored(unit, unit.power().points()))
                .sorted(Comparator.comparingInt(Scored::score))
                .toList();
        for (int rank = 0; rank < sorted.size(); rank++) {
            Unit unit = sorted.get(rank).unit();
            ShieldReader shield = unit.shield();
            PowerReader parent = unit.parent();
            commands.send(new Ranked(
                    rank,
                    unit.entity(),
                    unit.power().points(),
                    shield == null ? -1 : shield.points(),
                    parent == null ? -1 : parent.points()));
        }
    }

    @EcsSystem
    static void doubleTheWeakest(EntityQuery<Growing> all) {
        List<PowerWriter> powers = new ArrayList<>();
        all.forEach(each -> powers.add(each.power()));
        PowerWriter weakest = Collections.min(powers, Comparator.comparingInt(PowerReader::points));
        weakest.points(weakest.points() * 2);
    }

    /** Each destroy moves another kept result's row. */
    @Interpreter
    static void cull(Cull cull, EntityQuery<Unit> units, EntityLibrary library) {
        List<Unit> all = new ArrayList<>();
        units.forEach(all::add);
        for (Unit unit : all) {
            if (unit.power().points() % 2 == 0) {
                library.destroy(unit.entity());
            } else {
                library.set(unit.entity(), new Seen(unit.power().points()));
            }
        }
    }

    @EcsSystem
    static void keepParameter(PowerReader power, @Scratch Memory memory) {
        memory.firstOr(power::points);
    }

    @EcsSystem
    static void keepParent(@FromParent @Nullable PowerReader parent, @Scratch Memory memory) {
        if (parent != null) {
            memory.firstOr(parent::points);
        }
    }

    @EcsSystem
    static void keepLookup(Entity entity, EntityQuery<Unit> units, @Scratch Memory memory) {
        Unit unit = Objects.requireNonNull(units.findOrNull(entity));
        memory.firstOr(() -> unit.power().points());
    }

    @EcsSystem
    static void keepIterator(Entity entity, EntityQuery<Unit> units, @Scratch Memory memory) {
        Iterator<Unit> iterator = units.iterator();
        memory.firstOr(() -> iterator.next().power().points());
    }

    @Interpreter
    static void keepRecipient(Note note, PowerReader power, @Scratch Memory memory) {
        memory.firstOr(power::points);
    }

    @Interpreter
    static void keepMessage(NoteReader note, @Scratch Memory memory) {
        memory.firstOr(note::number);
    }

    @Interpreter
    static void keepSender(Greet greet, Sender sender, Commands commands, @Scratch Memory memory) {
        commands.send(new Heard(memory.firstOr(sender::player)));
    }

    @EcsView(game = KeptGame.class)
    static final class Screen {
        static final class Labels {
            final List<IntSupplier> all = new ArrayList<>();
        }

        @ViewSystem
        static void keepInView(PowerReader power, @Resource Labels labels) {
            labels.all.add(power::points);
            labels.all.forEach(IntSupplier::getAsInt);
        }
    }
}
