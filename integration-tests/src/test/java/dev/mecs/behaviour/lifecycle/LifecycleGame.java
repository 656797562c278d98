package dev.mecs.behaviour.lifecycle;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;

/** Hands all that its methods are given to a test, which may keep it. */
@SuppressWarnings("MECS008") // Its tests reach into it.
@EcsGame
final class LifecycleGame {
    @Component
    record Position(int x) {}

    @Component
    record Mass(int value) {}

    @Component(singleton = true)
    record Wind(int x) {}

    @Message
    record Run(@Recipient Entity entity) {}

    @Message
    record Numbered(int source, int number) {}

    @Query
    interface Heavy {
        Entity entity();

        MassReader mass();
    }

    /** Gets a use of each parameter, by name. */
    interface Hook {
        void accept(Map<String, Runnable> uses);
    }

    @EcsSystem
    static void system(
            PositionWriter position,
            @FromParent MassReader parent,
            WindReader wind,
            EntityQuery<Heavy> heavy,
            Commands commands,
            @Resource Hook hook) {
        Map<String, Runnable> uses = uses(position, wind, heavy, commands);
        if (parent != null) {
            uses.put("parent", parent::value);
        }
        hook.accept(uses);
    }

    @Interpreter
    static void interpreter(
            RunReader run,
            PositionWriter position,
            WindWriter wind,
            EntityQuery<Heavy> heavy,
            Commands commands,
            EntityLibrary library,
            @Resource Hook hook) {
        Map<String, Runnable> uses = uses(position, wind, heavy, commands);
        uses.put("message", run::entity);
        uses.put("singleton write", () -> wind.x(9));
        uses.put("library read", library::with);
        uses.put("library write", library::spawn);
        hook.accept(uses);
    }

    @Interpreter
    static void numbered(Numbered numbered, @Resource Log log) {
        log.add(numbered);
    }

    private static Map<String, Runnable> uses(
            PositionWriter position, WindReader wind, EntityQuery<Heavy> heavy, Commands commands) {
        Iterator<Heavy> iterator = heavy.iterator();
        Heavy current = iterator.next();
        MassReader found = heavy.findOrNull(current.entity()).mass();
        Entity entity = current.entity();
        Map<String, Runnable> uses = new TreeMap<>();
        uses.put("read", position::x);
        uses.put("write", () -> position.x(99));
        uses.put("singleton read", wind::x);
        uses.put("count", heavy::count);
        uses.put("lookup", () -> heavy.findOrNull(entity));
        uses.put("iterate", () -> heavy.forEach(Heavy::entity));
        uses.put("iterator", iterator::next);
        uses.put("iterated result", () -> current.mass().value());
        uses.put("found result", found::value);
        uses.put("commands", commands::spawn);
        return uses;
    }
}
