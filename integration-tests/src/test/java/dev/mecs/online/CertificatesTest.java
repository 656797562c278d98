package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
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
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whom a client believes. The certificates come from the JDK's keytool. */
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
    private static Path write(String name, String label, byte[] der) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "\uFEFF-----BEGIN " + label + "-----\r\n"
                        + Base64.getMimeEncoder().encodeToString(der) + "\r\n-----END " + label + "-----\r\n");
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
                .startsWith(otherKey + " is not the key of the first certificate");
        assertThat(assertThrows(IOException.class, builder.certificate(key, certificate)::start))
                .hasMessageThat()
                .startsWith(key + " has no line \"-----BEGIN CERTIFICATE-----\".");
    }
}
