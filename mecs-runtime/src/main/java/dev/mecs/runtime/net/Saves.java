package dev.mecs.runtime.net;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.server.SavedSeat;
import dev.mecs.runtime.internal.persist.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder where a server keeps its rooms. Each has a plain snapshot, and one that was open when the server stopped
 * also has its seats.
 */
record Saves(Path folder, Migration migration) {
    // Some systems reserve names such as "con".
    private static final String PREFIX = "room-";
    private static final String SEATS = ".seats";

    Path certificate() {
        return folder.resolve("development.pem");
    }

    private Path snapshot(String room) {
        return folder.resolve(PREFIX + room + ".save");
    }

    private Path seats(String room) {
        return folder.resolve(PREFIX + room + SEATS);
    }

    /** The rooms that were open when the server stopped. */
    List<String> interrupted() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith(PREFIX) && name.endsWith(SEATS))
                    .map(name -> name.substring(PREFIX.length(), name.length() - SEATS.length()))
                    .filter(this::has)
                    .sorted()
                    .toList();
        }
    }

    boolean has(String room) {
        return Files.exists(snapshot(room));
    }

    boolean hasSeats(String room) {
        return has(room) && Files.exists(seats(room));
    }

    /** Restores the simulation, and gives the seats. */
    List<SavedSeat> load(String room, Simulation simulation) throws IOException {
        simulation.restore(Snapshot.read(snapshot(room)), migration);
        Path file = seats(room);
        if (Files.notExists(file)) {
            return List.of();
        }
        try {
            ByteReader.require(Files.size(file) <= ByteWriter.MAX_SIZE, "It is too large.");
            return SavedSeat.decode(Files.readAllBytes(file));
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    file + " is damaged. " + e.getMessage() + " Delete it to resume without its players.", e);
        }
    }

    /** Without seats, the room is not resumed until a client asks for it. */
    void save(String room, Snapshot state, @Nullable List<SavedSeat> seats) throws IOException {
        state.writeTo(snapshot(room));
        if (seats == null) {
            Files.deleteIfExists(seats(room));
        } else {
            AtomicFile.write(seats(room), out -> out.write(SavedSeat.encode(seats)));
        }
    }

    void delete(String room) throws IOException {
        Files.deleteIfExists(seats(room));
        Files.deleteIfExists(snapshot(room));
    }
}
