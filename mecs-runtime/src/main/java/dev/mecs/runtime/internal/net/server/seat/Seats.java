package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.MessageCheck;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.protocol.ReliableChannel;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.net.PlayerTraffic;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives a room's clients their seats, and moves their input and updates in each turn. Unless a method says otherwise,
 * the room calls it under the simulation's lock, between ticks.
 */
public final class Seats {
    /** Is told who comes and goes. Player 0 is a watcher. */
    public interface Listener {
        /** A client has a new seat. */
        void seated(int player, String account);

        /** The next tick will deliver this player's {@code PlayerJoined}. */
        void announced(int player, String account);

        void returned(int player);

        void unseated(int player, boolean announced, CloseReason why);

        /** A limit or a full heap kept the room from being sent to a client. */
        void couldNotServe(Throwable cause);

        /** Has the room saved, if the server saves rooms. The result completes when that has succeeded or failed. */
        Future<?> requestSave();
    }

    private final HostedSimulation simulation;
    private final Publisher publisher;
    private final PlayerSlots slots;
    private final @Nullable LockstepRelay relay;
    private final Limits limits;
    private final Listener listener;
    private MessageCheck check;
    private final PlayerNumbers numbers;
    private final TrafficReporter traffic;
    private final List<Seat> seats = new CopyOnWriteArrayList<>();
    private long version;

    /** With a relay, the room runs in lockstep. */
    public Seats(HostedSimulation simulation, @Nullable LockstepRelay relay, Limits limits, Listener listener) {
        this.simulation = simulation;
        this.relay = relay;
        this.limits = limits;
        this.listener = listener;
        publisher = simulation.publisher();
        slots = simulation.playerSlots();
        check = new MessageCheck(simulation.typeRegistry());
        numbers = new PlayerNumbers(simulation, limits.playersPerRoom);
        traffic = new TrafficReporter(simulation);
    }

    public boolean isEmpty() {
        return seats.isEmpty();
    }

    /** It rises whenever a seat or a number changes hands. */
    public long version() {
        return version;
    }

    /** The account that last had each number. Any thread may ask. */
    public SortedMap<Integer, String> accounts() {
        return numbers.accounts();
    }

    /** What has been sent to each player that is connected. */
    public SortedMap<Integer, PlayerTraffic> traffic() {
        return traffic.report(seats);
    }

    /** Has that counted by type too. Any thread may call this. */
    public Simulation.Profiling profileTraffic() {
        return traffic.profile();
    }

    /** Lets others have an account's number, once its player has left. */
    public void releaseAccount(String account) {
        version++;
        numbers.release(account);
    }

    /**
     * Takes back the seats of a saved room, whose simulation knows those players already. The listener is not told.
     *
     * @return the numbers that have entities, though the save does not say whose they are
     */
    public List<Integer> restore(SavedRoom saved, boolean hasAccounts, long now) {
        if (saved.numbers() != null) numbers.restore(saved.numbers());
        for (SavedSeat seat : saved.seats()) {
            add(seat, now);
            if (saved.numbers() == null && seat.player() != 0) numbers.assign(seat.player(), seat.account());
        }
        return saved.numbers() == null ? numbers.adopt(hasAccounts) : List.of();
    }

    /** Adds a seat. If the heap is too full for what it sees, this throws and leaves no trace. */
    private Seat add(SavedSeat from, long now) {
        PlayerSlot slot = slots.acquire(from.waiting() ? 0 : from.player());
        try {
            Downlink downlink = downlink(slot, from.lastDelta());
            Seat seat = new Seat(from, slot, downlink, new SeatInput(simulation, slot, downlink, check), limits, now);
            seats.add(seat);
            numbers.seat(from.player());
            return seat;
        } catch (IllegalStateException | OutOfMemoryError heapFull) {
            withdraw(slot);
            throw heapFull;
        }
    }

    private void withdraw(PlayerSlot slot) {
        slot.releaseUnannounced();
        publisher.withdraw(slot);
    }

    private Downlink downlink(PlayerSlot slot, long lastDelta) {
        return relay != null
                ? relay.downlink(slot)
                : new DeltaDownlink(simulation, publisher.subscribeRemote(slot, simulation.tickNumber()), lastDelta);
    }

    /** Whether the number that this client would get is still settling, so that it had better wait a tick or two. */
    public boolean isSettling(Hello hello, String account) {
        return !hello.returning() && !hello.watching() && numbers.isSettling(numberFor(account));
    }

    private int numberFor(String account) {
        int own = numbers.numberOf(account);
        return own != 0 ? own : numbers.forNewcomer();
    }

    /** Seats a client whose manifest matches, or says why not. The account is empty for a guest. */
    public Optional<String> admit(Connection connection, Hello hello, String account, long now) {
        version++;
        String ticket = ticketOf(hello);
        Seat known = find(seat -> seat.ticket.equals(ticket));
        if (known != null) {
            known.connect(connection, hello, true, CompletableFuture.completedFuture(null), now);
            // The seat turns away a hello that is late, and a client that cannot follow a reload.
            if (connection.closeReason() == null) listener.returned(known.player);
            return Optional.empty();
        }
        if (hello.returning()) {
            return Optional.of("This client's seat has been given up.");
        }
        Seat own = find(
                seat -> !hello.watching() && !account.isEmpty() && seat.player != 0 && seat.account.equals(account));
        if (own != null) {
            own.handOver(ticket);
            listener.returned(own.player);
            own.connect(connection, hello, false, listener.requestSave(), now);
            return Optional.empty();
        }
        int player = hello.watching() ? 0 : numberFor(account);
        if (!hello.watching() && player == 0) {
            return Optional.of(full());
        }
        return seatNew(
                new SavedSeat(
                        player, account, ticket, 0, new ReliableChannel(), numbers.isSettling(player), new byte[0]),
                connection,
                hello,
                now);
    }

    private static String ticketOf(Hello hello) {
        return ProtocolText.sha256(hello.ticket().getBytes(StandardCharsets.UTF_8));
    }

    /** Goes on holding the seat, if it has one, of a client that was refused because its game is not the room's. */
    public void extendHold(Hello hello, long now) {
        String ticket = ticketOf(hello);
        Seat known = find(seat -> seat.ticket.equals(ticket));
        if (known != null) known.extendHold(now);
    }

    private String full() {
        return "The room is full: it has " + limits.playersPerRoom + " players.";
    }

    private Optional<String> seatNew(SavedSeat wanted, Connection connection, Hello hello, long now) {
        int player = wanted.player();
        if (player != 0) {
            // An account comes before a newcomer who was waiting to get its number.
            kick(player, full());
            if (slots.isTaken(player)) {
                return Optional.of("A view on the server is playing as this account's player, " + player + ".");
            }
        }
        Seat seat;
        try {
            seat = add(wanted, now);
        } catch (IllegalStateException | OutOfMemoryError heapFull) {
            listener.couldNotServe(heapFull);
            return Optional.of(Seat.reasonFor(heapFull));
        }
        listener.seated(player, seat.account);
        if (player != 0 && !seat.isWaiting()) announce(seat);
        seat.connect(connection, hello, false, listener.requestSave(), now);
        return Optional.empty();
    }

    private void announce(Seat seat) {
        numbers.assign(seat.player, seat.account);
        seat.slot().announce();
        listener.announced(seat.player, seat.account);
    }

    /** Gives a seat that has waited in a paused room its number, now that the game is done with the last player. */
    private void endWait(Seat seat, long now) {
        version++;
        if (numbers.belongsToAnother(seat.player, seat.account)) {
            seat.end(CloseReason.of(full()));
            return;
        }
        PlayerSlot slot = slots.acquire(seat.player);
        try {
            seat.promote(slot, lastDelta -> downlink(slot, lastDelta), now);
        } catch (IllegalStateException | OutOfMemoryError heapFull) {
            withdraw(slot);
            seat.end(CloseReason.fault(Seat.reasonFor(heapFull)));
            return;
        }
        announce(seat);
    }

    private @Nullable Seat find(Predicate<Seat> wanted) {
        return seats.stream()
                .filter(seat -> seat.closeReason() == null)
                .filter(wanted)
                .findFirst()
                .orElse(null);
    }

    /** Queues the input that has arrived for the next tick. */
    public void receive(long now) {
        traffic.beginTurn();
        for (int i = 0; i < seats.size(); i++) {
            Seat seat = seats.get(i);
            if (seat.isWaiting() && !slots.isSettling(seat.player)) endWait(seat, now);
            seat.receive(now);
        }
        release();
    }

    /** Tells the seats whose players predict whether ticks are coming. */
    public void notePace(boolean paused, boolean stopping) {
        for (int i = 0; i < seats.size(); i++) {
            seats.get(i).notePace(paused, stopping);
        }
    }

    public void send(boolean updateDue, long now) {
        for (int i = 0; i < seats.size(); i++) {
            Throwable failure = seats.get(i).send(updateDue, now);
            if (failure != null) listener.couldNotServe(failure);
        }
        release();
    }

    /** Submits the input that is held for later ticks, so that a reload converts it with the rest. */
    public void releaseHeldInput() {
        seats.forEach(Seat::releaseHeldInput);
    }

    /** Lets go of the world that a reload is about to free. */
    public void leaveOldWorld() {
        seats.forEach(Seat::leaveOldWorld);
    }

    /**
     * Tells every client of a reload.
     *
     * @param misfit says why a client with those fingerprints cannot go on as it is, if that is so
     */
    public void reloaded(Function<Map<String, String>, Optional<String>> misfit, long now) {
        version++;
        check = new MessageCheck(simulation.typeRegistry());
        seats.forEach(seat -> seat.reloaded(check, misfit, now));
    }

    public void kick(int player, String reason) {
        Seat seat = find(known -> known.player == player);
        if (seat != null) seat.end(CloseReason.of(reason));
        release();
    }

    /** Disconnects the client or the local view whose input the game could not take. */
    public void dropSender(int player, String reason) {
        Seat seat = find(known -> known.player == player && !known.isWaiting());
        if (seat != null) {
            seat.end(CloseReason.fault(reason));
            release();
        } else {
            slots.disconnect(player, reason);
        }
    }

    private void release() {
        for (int i = 0; i < seats.size(); i++) {
            Seat seat = seats.get(i);
            CloseReason why = seat.closeReason();
            // A watcher who is away takes neither a connection nor a player's number, so it needs a limit of its own.
            if (why == null && seat.player == 0 && !seat.isConnected() && awayWatchers() > limits.playersPerRoom) {
                why = CloseReason.of("The connection was lost.");
            }
            if (why != null) {
                version++;
                seats.remove(i--);
                seat.slot().release(why.reason());
                numbers.unseat(seat.player);
                listener.unseated(seat.player, !seat.isWaiting(), why);
            }
        }
    }

    private long awayWatchers() {
        return seats.stream()
                .filter(seat -> seat.player == 0 && !seat.isConnected())
                .count();
    }

    /** The result shares the seats' buffers, so it must be encoded before they are used again. */
    public SavedRoom save(boolean paused) {
        return new SavedRoom(seats.stream().map(Seat::save).toList(), numbers.save(), paused);
    }

    /** Tells every client why the room does not answer. Any thread may call this, while the room's own is stuck. */
    public void interrupt(CloseReason why) {
        seats.forEach(seat -> seat.interrupt(why));
    }

    /** Says goodbye to everyone. */
    public void close(CloseReason why) {
        seats.forEach(seat -> seat.end(why));
        release();
    }
}
