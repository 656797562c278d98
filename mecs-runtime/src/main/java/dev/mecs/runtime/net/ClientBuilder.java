package dev.mecs.runtime.net;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.engine.Hosted;
import dev.mecs.runtime.internal.engine.Options;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.Dialer;
import dev.mecs.runtime.internal.net.Ending;
import dev.mecs.runtime.internal.net.Hello;
import dev.mecs.runtime.internal.net.Terms;
import dev.mecs.runtime.internal.net.Texts;
import dev.mecs.runtime.internal.net.client.DeltaFeed;
import dev.mecs.runtime.internal.net.client.LockstepFeed;
import dev.mecs.runtime.internal.net.client.RemoteFeed;
import dev.mecs.runtime.internal.net.client.Request;
import dev.mecs.runtime.internal.net.client.Session;
import dev.mecs.runtime.internal.net.quic.Pem;
import dev.mecs.runtime.internal.net.quic.QuicDialer;
import dev.mecs.runtime.internal.net.quic.Verifier;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks and collects a client's options. */
final class ClientBuilder implements Client.Builder {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]\\s]+)\\]|([^:\\s/]+))(?::(\\d{1,5}))?");
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-f]{64}");
    private static final int MAX_PORT = 0xFFFF;

    /** Makes the transport. */
    interface Transport {
        Dialer open() throws IOException;
    }

    private final InetSocketAddress address;
    private Transport transport = this::quic;
    private String room = "main";
    private String credentials = "";
    private @Nullable String pin;
    private @Nullable Path authorities;
    private Simulation.@Nullable Builder game;
    private @Nullable Path recordings;
    private long timeout = TimeUnit.SECONDS.toNanos(10);
    private long reconnectFor = TimeUnit.SECONDS.toNanos(30);
    private long maxHold = TimeUnit.MILLISECONDS.toNanos(250);

    ClientBuilder(InetSocketAddress address) {
        this.address = address;
    }

    static InetSocketAddress parse(String address) {
        Matcher parts = ADDRESS.matcher(Options.given(address, "The address").strip());
        int port = !parts.matches()
                ? 0
                : parts.group(3) == null ? ServerBuilder.DEFAULT_PORT : Integer.parseInt(parts.group(3));
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("\"" + Texts.tame(address)
                    + "\" is no address. Give HOST:PORT, such as localhost:7777 or [::1]:7777.");
        }
        return InetSocketAddress.createUnresolved(parts.group(1) != null ? parts.group(1) : parts.group(2), port);
    }

    @Override
    public ClientBuilder room(String name) {
        room = Texts.roomName(name);
        return this;
    }

    @Override
    public ClientBuilder credentials(String text) {
        if (Options.given(text, "The credentials").length() > Hello.MAX_CREDENTIALS) {
            throw new IllegalArgumentException("The credentials have " + text.length() + " characters. Give at most "
                    + Hello.MAX_CREDENTIALS + ".");
        }
        credentials = text;
        return this;
    }

    @Override
    public ClientBuilder pin(String fingerprint) {
        String plain = Options.given(fingerprint, "The fingerprint")
                .strip()
                .replace(":", "")
                .toLowerCase(Locale.ROOT);
        if (!FINGERPRINT.matcher(plain).matches()) {
            throw new IllegalArgumentException("\"" + Texts.tame(fingerprint)
                    + "\" is no fingerprint. Give the 64 hexadecimal digits that the server prints.");
        }
        pin = plain;
        return this;
    }

    @Override
    public ClientBuilder trust(Path certificates) {
        authorities = Options.given(certificates, "The file");
        return this;
    }

    @Override
    public ClientBuilder lockstep(Simulation.Builder simulation, Path recordingFolder) {
        game = Options.given(simulation, "The simulation's builder");
        recordings = Options.given(recordingFolder, "The folder");
        return this;
    }

    @Override
    public ClientBuilder timeout(Duration time) {
        timeout = Bounds.timeout(time);
        return this;
    }

    @Override
    public ClientBuilder reconnectFor(Duration time) {
        reconnectFor = Bounds.nanos(time, "reconnectFor");
        return this;
    }

    @Override
    public ClientBuilder jitterBuffer(Duration time) {
        maxHold = Bounds.nanos(time, "jitterBuffer");
        return this;
    }

    ClientBuilder transport(Transport other) {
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
        Hosted peer = game == null ? null : Hosted.build(game, false);
        Session session = null;
        try {
            if (peer != null) view.checkFits(peer);
            Request request = new Request(room, watching, credentials, timeout, reconnectFor, maxHold);
            Terms terms = terms(view, peer);
            session = new Session(transport.open(), request, terms, peer != null);
            RemoteFeed feed = peer != null
                    ? new LockstepFeed(session, peer, Objects.requireNonNull(recordings))
                    : new DeltaFeed(session, Catalog.ofView(view.descriptor().contents()));
            return new Client(session, build(view, feed, session), peer);
        } catch (IOException | RuntimeException | Error e) {
            if (session != null) session.leave("The client could not start.");
            if (peer != null) peer.close();
            throw e;
        }
    }

    private static Terms terms(ViewBuilder view, @Nullable Hosted peer) {
        ViewDescriptor descriptor = view.descriptor();
        Map<String, String> fingerprints = new HashMap<>(peer != null ? peer.fingerprints() : view.fingerprints());
        for (Class<?> type : peer != null ? peer.resources().keySet() : view.resourceTypes()) {
            fingerprints.putIfAbsent(descriptor.resourceName(type), Terms.NO_FINGERPRINT);
        }
        return Terms.of(
                descriptor.game(),
                descriptor.contents().ticksPerSecond(),
                descriptor.contents().records().subList(0, descriptor.gameRecords()),
                fingerprints);
    }

    private View build(ViewBuilder view, RemoteFeed feed, Session session) throws IOException {
        try {
            return view.build(() -> {
                if (feed.start()) return feed;
                Ending why = Objects.requireNonNull(session.ending());
                throw new UncheckedIOException(
                        why.kind() == Ending.Kind.FINAL
                                ? new RefusedException(why.reason())
                                : new IOException(
                                        "Could not connect to " + Texts.address(address) + ". " + why.reason()));
            });
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (IllegalStateException e) {
            if (Heap.isFull(e)) throw new IOException(e.getMessage(), e);
            throw e;
        }
    }

    private Dialer quic() throws IOException {
        Bounds.requireNetty();
        InetSocketAddress server =
                address.isUnresolved() ? new InetSocketAddress(address.getHostString(), address.getPort()) : address;
        if (server.isUnresolved()) {
            throw new UnknownHostException("The host " + Texts.tame(address.getHostString()) + " is unknown.");
        }
        return new QuicDialer(
                server, new Verifier(pin, authorities == null ? List.of() : Pem.certificates(authorities)), timeout);
    }
}
