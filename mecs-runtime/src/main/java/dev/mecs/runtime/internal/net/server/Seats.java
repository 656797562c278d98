package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.engine.Hosted;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Exchange;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Line;
import dev.mecs.runtime.internal.net.MessageCheck;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.view.Claim;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A room's seats. The room calls it between the simulation's ticks, on one thread at a time. */
public final class Seats {
    /** Hears who comes and goes. Player 0 is a watcher. */
    public interface Usher {
        void seated(int player, String account);

        void returned(int player);

        void unseated(int player, Ending why);
    }

    private final Hosted simulation;
    private final @Nullable Relay relay;
    private final Limits limits;
    private final Usher usher;
    private final MessageCheck check;
    private final List<Seat> seats = new ArrayList<>();
    private final long firstTick;

    /** With a relay, the room runs in lockstep. */
    public Seats(Hosted simulation, @Nullable Relay relay, Limits limits, Usher usher) {
        this.simulation = simulation;
        this.relay = relay;
        this.limits = limits;
        this.usher = usher;
        check = new MessageCheck(simulation.catalog());
        firstTick = simulation.tickNumber();
    }

    public boolean isEmpty() {
        return seats.isEmpty();
    }

    /** Takes back the seats of a saved room, whose simulation knows those players already. The usher is not told. */
    public void restore(List<SavedSeat> saved, long now) {
        for (SavedSeat seat : saved) {
            add(seat, simulation.publisher().claim(seat.player()), now);
        }
    }

    private Seat add(SavedSeat from, Claim claim, long now) {
        Downlink downlink = relay != null
                ? relay.downlink(claim)
                : new DeltaDownlink(simulation.publisher().tap(claim, simulation.tickNumber()), from.lastDelta());
        Seat seat = new Seat(from, claim, downlink, check, limits, now);
        seats.add(seat);
        return seat;
    }

    /**
     * Whether the next new player would get what is meant for an earlier one of its number, who has only just left. In
     * a room that was just resumed, anyone may have.
     */
    public boolean isSettling() {
        long ticksRun = simulation.tickNumber() - firstTick;
        int player = simulation.publisher().freePlayer();
        return (firstTick > 0 && ticksRun >= 0 && ticksRun < Claim.SETTLING_TICKS)
                || (player != 0 && simulation.publisher().isSettling(player));
    }

    /** Seats a client whose terms fit, or says why not. The account is empty for a guest. */
    public Optional<String> admit(Line line, Hello hello, String account, long now) {
        String ticket = Texts.sha256(hello.ticket().getBytes(StandardCharsets.UTF_8));
        Seat seat = find(known -> known.ticket.equals(ticket));
        if (seat == null && hello.returning()) {
            return Optional.of("This client's seat has been given up.");
        }
        if (seat == null && !account.isEmpty() && !hello.watching()) {
            seat = find(known -> known.account.equals(account) && known.claim.player() != 0);
            if (seat != null) seat.handOver(ticket);
        }
        if (seat == null) {
            int player = hello.watching() ? 0 : simulation.publisher().freePlayer();
            if (!hello.watching() && (player == 0 || player > limits.playersPerRoom)) {
                return Optional.of("The room is full: it has " + limits.playersPerRoom + " players.");
            }
            Claim claim = simulation.publisher().claim(player).announce();
            seat = add(new SavedSeat(player, account, ticket, 0, new Exchange()), claim, now);
            usher.seated(player, account);
        } else {
            usher.returned(seat.claim.player());
        }
        seat.connect(line, hello, now);
        return Optional.empty();
    }

    private @Nullable Seat find(Predicate<Seat> wanted) {
        return seats.stream()
                .filter(seat -> seat.ending() == null)
                .filter(wanted)
                .findFirst()
                .orElse(null);
    }

    /** Queues the input that has arrived for the next tick. */
    public void receive(long now) {
        for (int i = 0; i < seats.size(); i++) {
            seats.get(i).receive(now);
        }
        release();
    }

    public void send(boolean updateDue, long now) {
        for (int i = 0; i < seats.size(); i++) {
            seats.get(i).send(updateDue, now);
        }
        release();
    }

    public void kick(int player, String reason) {
        Seat seat = find(known -> known.claim.player() == player);
        if (seat != null) seat.end(Ending.of(reason));
        release();
    }

    private void release() {
        for (int i = 0; i < seats.size(); i++) {
            Seat seat = seats.get(i);
            Ending why = seat.ending();
            // A watcher who is away takes neither a connection nor a player's number, so it needs a limit of its own.
            if (why == null
                    && seat.claim.player() == 0
                    && !seat.isConnected()
                    && awayWatchers() > limits.playersPerRoom) {
                why = Ending.of("The connection was lost.");
            }
            if (why != null) {
                seats.remove(i--);
                seat.claim.release(why.reason());
                usher.unseated(seat.claim.player(), why);
            }
        }
    }

    private long awayWatchers() {
        return seats.stream()
                .filter(seat -> seat.claim.player() == 0 && !seat.isConnected())
                .count();
    }

    public List<SavedSeat> save() {
        return seats.stream().map(Seat::save).toList();
    }

    /** Says goodbye to everyone. */
    public void close(Ending why) {
        seats.forEach(seat -> seat.end(why));
        release();
    }
}
