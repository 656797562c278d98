package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.OptionChecks;
import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import dev.mecs.runtime.internal.net.quic.Pem;
import dev.mecs.runtime.internal.net.quic.QuicClientTransport;
import dev.mecs.runtime.internal.net.quic.Verifier;
import dev.mecs.runtime.internal.rollback.Rollback;
import dev.mecs.runtime.net.Client;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks and collects a client's options. */
public final class ClientBuilder implements Client.Builder {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]\\s]+)\\]|([^:\\s/]+))(?::(\\d{1,5}))?");
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-f]{64}");
    private static final int MAX_PORT = 0xFFFF;
    private static final Duration MAX_SIMULATED_DELAY = Duration.ofSeconds(10);

    /** Makes the transport. */
    public interface TransportFactory {
        ClientTransport open() throws IOException;
    }

    private final InetSocketAddress address;
    private @Nullable TransportFactory transport;
    private String room = "main";
    private String credentials = "";
    private @Nullable String pin;
    private @Nullable Path authorities;
    private Simulation.@Nullable Builder game;
    private Simulation.@Nullable Builder predicted;
    private @Nullable Path recordings;
    private long timeout = TimeUnit.SECONDS.toNanos(10);
    private long reconnectFor = TimeUnit.SECONDS.toNanos(30);
    private long maxHold = TimeUnit.MILLISECONDS.toNanos(250);
    private int rollbackTicks;
    private Conditions simulated = Conditions.PERFECT;

    ClientBuilder(InetSocketAddress address) {
        this.address = address;
    }

    static InetSocketAddress parse(String address) {
        Matcher parts = ADDRESS.matcher(
                Preconditions.checkNotNull(address, "The address").strip());
        int port = !parts.matches()
                ? 0
                : parts.group(3) == null ? OptionChecks.DEFAULT_PORT : Integer.parseInt(parts.group(3));
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("\"" + ProtocolText.sanitize(address)
                    + "\" is no address. Give HOST:PORT, such as localhost:7777 or [::1]:7777.");
        }
        return InetSocketAddress.createUnresolved(parts.group(1) != null ? parts.group(1) : parts.group(2), port);
    }

    @Override
    public ClientBuilder room(String name) {
        room = ProtocolText.roomName(name);
        return this;
    }

    @Override
    public ClientBuilder credentials(String text) {
        if (Preconditions.checkNotNull(text, "The credentials").length() > Hello.MAX_CREDENTIALS) {
            throw new IllegalArgumentException("The credentials have " + text.length() + " characters. Give at most "
                    + Hello.MAX_CREDENTIALS + ".");
        }
        credentials = text;
        return this;
    }

    @Override
    public ClientBuilder pin(String fingerprint) {
        String plain = Preconditions.checkNotNull(fingerprint, "The fingerprint")
                .strip()
                .replace(":", "")
                .toLowerCase(Locale.ROOT);
        if (!FINGERPRINT.matcher(plain).matches()) {
            throw new IllegalArgumentException("\"" + ProtocolText.sanitize(fingerprint)
                    + "\" is no fingerprint. Give the 64 hexadecimal digits that the server prints.");
        }
        pin = plain;
        return this;
    }

    @Override
    public ClientBuilder trust(Path certificates) {
        authorities = Preconditions.checkNotNull(certificates, "The file");
        return this;
    }

    @Override
    public ClientBuilder lockstep(Simulation.Builder simulation, Path recordingFolder) {
        game = Preconditions.checkNotNull(simulation, "The simulation's builder");
        recordings = Preconditions.checkNotNull(recordingFolder, "The folder");
        return this;
    }

    @Override
    public ClientBuilder predict(Simulation.Builder simulation) {
        predicted = Preconditions.checkNotNull(simulation, "The simulation's builder");
        return this;
    }

    @Override
    public ClientBuilder timeout(Duration time) {
        timeout = OptionChecks.timeout(time);
        return this;
    }

    @Override
    public ClientBuilder rollback(int ticks) {
        rollbackTicks = Rollback.checkWindow(ticks);
        return this;
    }

    @Override
    public ClientBuilder reconnectFor(Duration time) {
        reconnectFor = OptionChecks.nanos(time, "reconnectFor");
        return this;
    }

    @Override
    public ClientBuilder jitterBuffer(Duration time) {
        maxHold = OptionChecks.nanos(time, "jitterBuffer");
        return this;
    }

    @Override
    public ClientBuilder simulateNetwork(Duration roundTrip, Duration jitter, double loss) {
        if (!(loss >= 0 && loss < 1)) {
            throw new IllegalArgumentException(
                    "The simulated loss is " + loss + ". Give a share from 0 to below 1, such as 0.02 for 2%.");
        }
        simulated = Conditions.of(
                simulatedDelay(roundTrip, "The simulated round trip") / 2,
                simulatedDelay(jitter, "The simulated jitter"),
                loss);
        return this;
    }

    private static long simulatedDelay(Duration time, String name) {
        if (Preconditions.checkNotNull(time, name).isNegative() || time.compareTo(MAX_SIMULATED_DELAY) > 0) {
            throw new IllegalArgumentException(
                    name + " is " + time + ". Give 0 to 10 seconds, such as Duration.ofMillis(100).");
        }
        return time.toNanos();
    }

    public ClientBuilder transport(TransportFactory other) {
        transport = other;
        return this;
    }

    @Override
    public Client join(View.Builder view) throws IOException {
        return connect(ViewBuilder.of(view), false);
    }

    @Override
    public Client watch(View.Builder view) throws IOException {
        return connect(ViewBuilder.of(view), true);
    }

    private Client connect(ViewBuilder view, boolean watching) throws IOException {
        if (predicted != null && game != null) {
            throw new IllegalStateException(
                    "A client cannot both predict and run in lockstep. Leave one of the two out.");
        }
        if (rollbackTicks > 0 && game == null) {
            throw new IllegalStateException(
                    "Rollback needs lockstep. Call lockstep(simulation, folder) too, or leave rollback out.");
        }
        // A watcher has no input to show early.
        int window = watching ? 0 : rollbackTicks;
        // The ticks ahead come evenly by themselves, so to hold confirmed ones back would only use up the window.
        JoinOptions options =
                new JoinOptions(room, watching, credentials, timeout, reconnectFor, window > 0 ? 0 : maxHold);
        Simulation.Builder own = game != null || watching ? game : predicted;
        return RunningClient.join(
                new Destination(ProtocolText.address(address), transport(), options, recordings, window),
                view,
                own == null ? null : SimulationBuilder.of(own));
    }

    /** It holds copies of the options, since a reload opens another transport long after this builder was used. */
    private TransportFactory transport() {
        return transport != null ? transport : quic(address, pin, authorities, timeout, simulated);
    }

    private static TransportFactory quic(
            InetSocketAddress address,
            @Nullable String pin,
            @Nullable Path authorities,
            long timeout,
            Conditions path) {
        return () -> {
            OptionChecks.requireNetty();
            Verifier verifier = new Verifier(pin, authorities == null ? List.of() : Pem.certificates(authorities));
            return new QuicClientTransport(address, verifier, timeout).simulate(path);
        };
    }
}
