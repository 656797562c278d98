package dev.mecs.runtime.internal.net.server.seat;

import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.StoreSummary;
import dev.mecs.runtime.internal.replication.PlayerSlots;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/**
 * Chooses the player number for each client of a room, so that nobody inherits another account's entities.
 *
 * <p>A number stays its account's while the game has an entity that the player owns or alone sees. After a player has
 * left, its number <i>settles</i> for two ticks, in which the game learns of that and removes what it wants to. Only
 * {@link #accounts} may be called outside the simulation's lock.
 */
final class PlayerNumbers {
    /** The account of a number that has entities in a save which does not say whose they are. */
    static final String UNKNOWN_ACCOUNT = "";

    private final HostedSimulation simulation;
    private final PlayerSlots slots;
    private final int highest;
    private final SortedMap<Integer, String> accounts = new ConcurrentSkipListMap<>();
    private final Set<Integer> seated = new HashSet<>();

    /** The numbers that have ever been used, starting with the one that has been free longest. */
    private final Set<Integer> used = new LinkedHashSet<>();

    PlayerNumbers(HostedSimulation simulation, int highest) {
        this.simulation = simulation;
        this.highest = highest;
        slots = simulation.playerSlots();
        slots.reserve(this::isKeptFromViews);
    }

    /** The accounts that were last to have each number. */
    SortedMap<Integer, String> accounts() {
        return Collections.unmodifiableSortedMap(new TreeMap<>(accounts));
    }

    /** The number that an account last had, or 0. */
    int numberOf(String account) {
        return accounts.entrySet().stream()
                .filter(entry -> !account.isEmpty() && entry.getValue().equals(account))
                .mapToInt(Map.Entry::getKey)
                .findFirst()
                .orElse(0);
    }

    /**
     * The best number for a newcomer, or 0 if the room is full. It is one that was never used, or else the one that has
     * been free longest. One that is still settling comes next, and last that of a guest who has left entities behind.
     */
    int forNewcomer() {
        for (int player = 1; player <= highest; player++) {
            if (!used.contains(player) && !slots.isSettling(player)) return player;
        }
        long withEntities = StoreSummary.playersWithEntities(simulation.store());
        return IntStream.concat(used.stream().mapToInt(Integer::intValue), IntStream.rangeClosed(1, highest))
                .filter(player -> player <= highest && !seated.contains(player) && !slots.isTaken(player))
                .filter(player -> isSettling(player) || !(accounts.containsKey(player) && has(withEntities, player)))
                .boxed()
                .min(Comparator.comparingInt(player -> isSettling(player) ? 1 : has(withEntities, player) ? 2 : 0))
                .orElse(0);
    }

    private static boolean has(long players, int player) {
        return (players >>> (player - 1) & 1) != 0;
    }

    boolean isSettling(int player) {
        return player != 0 && slots.isSettling(player) && !slots.isTaken(player);
    }

    /** Whether the game has entities for this number that belong to another account. */
    boolean belongsToAnother(int player, String account) {
        return numberOf(account) != player && isHeldByAccount(player);
    }

    private boolean isHeldByAccount(int player) {
        return accounts.containsKey(player) && has(StoreSummary.playersWithEntities(simulation.store()), player);
    }

    /**
     * Called for the number that a local view, such as a bot, is about to take. If the view may have it, the number is
     * recorded as used and loses its account.
     */
    private boolean isKeptFromViews(int player) {
        if (seated.contains(player)
                || (accounts.containsKey(player) && isSettling(player))
                || isHeldByAccount(player)) {
            return true;
        }
        accounts.remove(player);
        used.add(player);
        return false;
    }

    /** Keeps a number for a seat, which may still have to wait for it to settle. */
    void seat(int player) {
        if (player != 0) seated.add(player);
    }

    /** Records whose a number is from now on. A guest's account is empty. */
    void assign(int player, String account) {
        used.add(player);
        accounts.remove(player);
        if (!account.isEmpty()) accounts.put(player, account);
    }

    void unseat(int player) {
        if (seated.remove(player) && used.remove(player)) used.add(player);
    }

    void release(String account) {
        accounts.values().removeIf(account::equals);
    }

    List<SavedRoom.PlayerNumber> save() {
        return used.stream()
                .map(player -> new SavedRoom.PlayerNumber(player, accounts.get(player), isSettling(player)))
                .toList();
    }

    void restore(List<SavedRoom.PlayerNumber> saved) {
        for (SavedRoom.PlayerNumber number : saved) {
            used.add(number.player());
            if (number.account() != null) accounts.put(number.player(), number.account());
            if (number.settling()) slots.acquire(number.player()).releaseUnannounced();
        }
    }

    /**
     * Handles a save that does not list its numbers, after its seats have been restored. Any other number with entities
     * belonged to someone, so a server with accounts gives it to nobody.
     *
     * @return those numbers
     */
    List<Integer> adopt(boolean hasAccounts) {
        long withEntities = StoreSummary.playersWithEntities(simulation.store());
        List<Integer> unknown = IntStream.rangeClosed(1, FrameWriter.MAX_PLAYERS)
                .filter(player -> has(withEntities, player) && !seated.contains(player))
                .boxed()
                .toList();
        restore(unknown.stream()
                .map(player -> new SavedRoom.PlayerNumber(player, hasAccounts ? UNKNOWN_ACCOUNT : null, true))
                .toList());
        return unknown;
    }
}
