package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Feedback;
import dev.mecs.sample.gdx.Flash;
import dev.mecs.sample.gdx.Particles.Burst;
import dev.mecs.sample.gdx.ShakeWriter;
import dev.mecs.sample.platformer.play.PlayerStatusReader;
import dev.mecs.sample.platformer.sim.Contact;
import dev.mecs.sample.platformer.sim.ContactReader;
import dev.mecs.sample.platformer.sim.ControlsReader;
import dev.mecs.sample.platformer.sim.Events;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.SizeReader;
import org.jspecify.annotations.Nullable;

/** Turns the simulation's messages and changes into particles, flashes and screen shake. */
final class Effects {
    private static final float FLASH_SECONDS = 0.15f;

    private static final Burst DUST = new Burst(6, 3, -2, 0.4f, 0xa9b4cc);
    private static final Burst SPARKS = new Burst(5, 6, 10, 0.25f, 0x8ff5ff);
    private static final Burst ENEMY_DEATH = new Burst(28, 11, 28, 0.8f, 0xb45ae0);
    private static final Burst WOUND = new Burst(10, 8, 24, 0.5f, 0xf2435f);
    private static final Burst HERO_DEATH = new Burst(45, 13, 20, 1.1f, 0xffcfa3);
    private static final Burst GOLD = new Burst(12, 6, -3, 0.55f, 0xffd94a);
    private static final Burst HEALING = new Burst(16, 5, -8, 0.8f, 0xff8aa0);
    private static final Burst EMBERS = new Burst(30, 7, -9, 1.2f, 0xffb04a);
    private static final Burst ARRIVAL = new Burst(24, 6, -6, 0.7f, Canvas.WHITE);

    private Effects() {}

    /** As in the simulation, the component parameters are those of the message's recipient. */
    @Interpreter
    static void hurt(
            Events.Hurt hurt,
            Position at,
            @Maybe @Nullable ControlsReader own,
            ShakeWriter shake,
            Rng rng,
            Commands commands) {
        commands.set(hurt.victim(), new Flash(FLASH_SECONDS));
        WOUND.at(at.x(), at.y(), rng, commands);
        if (own != null) Feedback.shake(shake, 0.8f);
    }

    @Interpreter
    static void enemyDied(Events.EnemyDied died, ShakeWriter shake, Rng rng, Commands commands) {
        ENEMY_DEATH.at(died.x(), died.y(), rng, commands);
        Feedback.shake(shake, 0.55f);
    }

    @Interpreter
    static void heroDied(
            Events.HeroDied died, PlayerStatusReader status, ShakeWriter shake, Rng rng, Commands commands) {
        HERO_DEATH.at(died.x(), died.y(), rng, commands);
        WOUND.at(died.x(), died.y(), rng, commands);
        if (died.player() == status.player()) Feedback.shake(shake, 1);
    }

    @Interpreter
    static void bulletStruck(Events.BulletStruck struck, Rng rng, Commands commands) {
        SPARKS.at(struck.x(), struck.y(), rng, commands);
    }

    @Interpreter
    static void collected(Events.Collected collected, Rng rng, Commands commands) {
        Burst burst = switch (collected.kind()) {
            case COIN -> GOLD;
            case HEART -> HEALING;
            case LAMP -> EMBERS;
        };
        burst.at(collected.x(), collected.y(), rng, commands);
    }

    /** A change of contact is a take-off or a landing. The view can observe that, so it needs no message. */
    @OnChanged(Contact.class)
    static void kickUpDust(ContactReader contact, Position at, SizeReader size, Rng rng, Commands commands) {
        if (!contact.ceiling()) DUST.at(at.x(), at.y() + size.halfHeight(), rng, commands);
    }

    @OnAdded(Hero.class)
    static void arrive(Position at, Rng rng, Commands commands) {
        ARRIVAL.at(at.x(), at.y(), rng, commands);
    }
}
