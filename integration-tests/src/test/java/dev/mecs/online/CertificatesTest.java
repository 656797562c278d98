package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.quic.QuicServerTransport;
import dev.mecs.runtime.internal.net.quic.ServerIdentity;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.transport.Transports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whom a client believes, and which certificates a server takes. */
class CertificatesTest {
    private static final String PASSWORD = "only-for-tests";

    @TempDir
    static Path folder;

    private static Path certificate;
    private static Path key;

    @BeforeAll
    static void makeCertificate() throws Exception {
        Path store = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "game",
                        "-keyalg",
                        "RSA",
                        "-keysize",
                        "2048",
                        "-dname",
                        "CN=game",
                        "-ext",
                        "san=dns:game.test",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        PASSWORD)
                .redirectErrorStream(true)
                .start();
        assertWithMessage(new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .that(keytool.waitFor())
                .isEqualTo(0);
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        Certificate made = keys.getCertificate("game");
        certificate = write("chain.pem", "CERTIFICATE", made.getEncoded());
        key = write(
                "key.pem",
                "PRIVATE KEY",
                keys.getKey("game", PASSWORD.toCharArray()).getEncoded());
    }

    /** As Notepad would save it. */
    private static Path write(String name, String label, byte[]... blocks) throws IOException {
        StringBuilder text = new StringBuilder("\uFEFF");
        for (byte[] der : blocks) {
            text.append("-----BEGIN " + label + "-----\r\n"
                    + Base64.getMimeEncoder().encodeToString(der) + "\r\n-----END " + label + "-----\r\n");
        }
        return Files.writeString(folder.resolve(name), text);
    }

    private static Path write(String name, Issued... all) throws Exception {
        byte[][] blocks = new byte[all.length][];
        for (int i = 0; i < all.length; i++) {
            blocks[i] = all[i].certificate().getEncoded();
        }
        return write(name, "CERTIFICATE", blocks);
    }

    private static Server.Builder server(Issued leaf, Issued... file) throws Exception {
        return Loopback.server(Server.builder(Bazaar.builder()))
                .certificate(
                        write("issued.pem", file),
                        write(
                                "issued.key",
                                "PRIVATE KEY",
                                leaf.keys().getPrivate().getEncoded()));
    }

    private static void checkJoins(Issued root, Server.Builder builder) throws Exception {
        try (Server server = builder.start();
                Guest guest = Guest.join(client(Issued.HOST, server).trust(write("root.pem", root)))) {
            assertThat(guest.view.player()).isEqualTo(1);
        }
    }

    private static String refusal(Server.Builder builder) {
        return assertThrows(IOException.class, () -> builder.start().close()).getMessage();
    }

    /** The server on loopback under a name, which is not looked up. */
    private static Client.Builder client(String name, Server server) throws IOException {
        InetAddress named =
                InetAddress.getByAddress(name, server.address().getAddress().getAddress());
        return Client.builder(new InetSocketAddress(named, server.address().getPort()))
                .timeout(Duration.ofSeconds(60));
    }

    private static String failure(Client.Builder client) {
        return assertThrows(IOException.class, () -> Guest.join(client)).getMessage();
    }

    @Test
    void aRealCertificateNeedsATrustedSignerAndTheRightName() throws IOException {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder()))
                .certificate(certificate, key)
                .start()) {
            assertThat(failure(client("game.test", server)))
                    .contains("is not trusted (unable to find valid certification path");
            assertThat(failure(client("other.test", server).trust(certificate))).contains("matching other.test");
            assertThat(server.rooms()).isEmpty();
            try (Guest guest = Guest.join(client("game.test", server).trust(certificate))) {
                assertThat(guest.view.player()).isEqualTo(1);
            }
        }
    }

    @Test
    void aDevelopmentCertificateNeedsItsPin() throws IOException {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder())).start()) {
            assertThat(failure(client("localhost", server))).endsWith("pin the fingerprint that it prints.");
            assertThat(failure(client("localhost", server).pin("0".repeat(64))))
                    .contains("has the fingerprint " + server.fingerprint() + ", not the pinned 000");
            String asOpenSslPrints =
                    server.fingerprint().toUpperCase(Locale.ROOT).replaceAll("(..)(?!$)", "$1:");
            try (Guest guest = Guest.join(client("localhost", server).pin(asOpenSslPrints))) {
                assertThat(guest.view.player()).isEqualTo(1);
            }
        }
    }

    @Test
    void filesThatDoNotFitAreNamed() throws Exception {
        Path otherKey = write(
                "other.pem",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("RSA")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        Server.Builder builder = Loopback.server(Server.builder(Bazaar.builder()));

        assertThat(assertThrows(IOException.class, builder.certificate(certificate, otherKey)::start))
                .hasMessageThat()
                .startsWith(otherKey + " is not the key of any certificate");
        assertThat(assertThrows(IOException.class, builder.certificate(key, certificate)::start))
                .hasMessageThat()
                .startsWith(key + " has no line \"-----BEGIN CERTIFICATE-----\".");
    }

    @ParameterizedTest
    @CsvSource({"EC, 384", "EC, 521", "Ed25519, 255", "RSA, 1024"})
    void eachSupportedKindOfKeyWorks(String algorithm, int bits) throws Exception {
        Issued root = Issued.root("root");
        Issued leaf = root.issue("game", Issued.keys(algorithm, bits), 2020, 2999, Issued.SERVER);

        checkJoins(root, server(leaf, leaf));
    }

    @ParameterizedTest
    @CsvSource({
        "RSASSA-PSS, 1024, RSASSA-PSS of 1024 bits",
        "RSA, 512, RSA of 512 bits",
        "Ed448, 448, Ed448",
        "DSA, 1024, DSA"
    })
    void anyOtherKindIsNamedWithThoseThatWork(String algorithm, int bits, String kind) throws Exception {
        Issued root = Issued.root("root");
        Issued leaf = root.issue("game", Issued.keys(algorithm, bits), 2020, 2999, Issued.SERVER);

        String refusal = refusal(server(leaf, root, leaf));

        assertThat(refusal).contains("issued.pem has a key of the kind " + kind + ",");
        assertThat(refusal).endsWith("ECDSA on P-256, P-384 or P-521, or Ed25519.");
    }

    @Test
    void aCertificateThatEveryClientWouldRefuseStopsTheStart() throws Exception {
        Issued root = Issued.root("root");
        Issued expired = root.issue("game", root.keys(), 2020, 2021, Issued.SERVER);
        Issued early = root.issue("game", root.keys(), 2998, 2999, Issued.SERVER);
        Issued oldIssuer = root.issue("issuer", Issued.keys("EC", 256), 2020, 2022, Issued.AUTHORITY);
        Issued leaf = oldIssuer.issue("game", Issued.SERVER);
        Issued cannotSign = root.issue("game", Issued.ONLY_ENCIPHERS);

        assertThat(refusal(server(expired, expired))).contains("issued.pem expired at 2021-01-01T00:00:00Z");
        assertThat(refusal(server(early, early))).contains("issued.pem is not valid before 2998-01-01T00:00:00Z");
        assertThat(refusal(server(leaf, leaf, oldIssuer))).containsMatch("\"CN=issuer\" in .* expired at 2022");
        assertThat(refusal(server(cannotSign, cannotSign))).contains("without digitalSignature");
    }

    @Test
    void aClientSaysThatACertificateHasExpiredSinceTheStart() throws Exception {
        Issued root = Issued.root("root");
        Issued leaf = root.issue("game", Issued.keys("EC", 256), 2020, 2021, Issued.SERVER);
        ServerTransport transport = new QuicServerTransport(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new ServerIdentity(leaf.keys().getPrivate(), List.of(leaf.certificate())),
                1,
                Duration.ofMinutes(1).toNanos());
        try (Server server = Transports.start(Server.builder(Bazaar.builder()), transport)) {
            assertThat(failure(client(Issued.HOST, server).trust(write("root.pem", root))))
                    .contains("The server's certificate expired at 2021-01-01T00:00:00Z, and this machine's clock");
        }
    }

    @Test
    void aChainMayBeInAnyOrder() throws Exception {
        Issued root = Issued.root("root");
        Issued issuer = root.issue("issuer", Issued.AUTHORITY);
        Issued leaf = issuer.issue("game", Issued.SERVER);

        checkJoins(root, server(leaf, leaf, root, issuer));
        checkJoins(root, server(leaf, root, issuer, leaf));
        checkJoins(root, server(leaf, issuer, leaf));
    }

    @Test
    void whatRenewalsLeaveInAChainIsPassedOver() throws Exception {
        Issued oldRoot = Issued.root("old root");
        Issued root = Issued.root("root");
        Issued crossSigned = oldRoot.issue("root", root.keys(), 2020, 2999, Issued.AUTHORITY);
        Issued issuer = root.issue("issuer", Issued.AUTHORITY);
        Issued expiredIssuer = root.issue("issuer", issuer.keys(), 2020, 2021, Issued.AUTHORITY);
        Issued namesake = root.issue("issuer", Issued.AUTHORITY);
        Issued leaf = issuer.issue("game", Issued.SERVER);
        Issued expiredLeaf = issuer.issue("game", leaf.keys(), 2020, 2021, Issued.SERVER);
        Server.Builder builder =
                server(leaf, expiredLeaf, leaf, leaf, namesake, expiredIssuer, root, crossSigned, issuer, issuer);

        checkJoins(root, builder);
        checkJoins(oldRoot, builder);
    }
}
