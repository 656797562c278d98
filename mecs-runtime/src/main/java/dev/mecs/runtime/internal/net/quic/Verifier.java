package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Checks a server's certificate for a client, against a pinned fingerprint or trusted authorities. It keeps the reason
 * for a refusal, which the TLS handshake would lose.
 */
public final class Verifier extends X509ExtendedTrustManager {
    private final @Nullable String pin;
    private final List<X509Certificate> authorities;
    private final Map<SSLEngine, String> refusals = Collections.synchronizedMap(new WeakHashMap<>());

    /**
     * With a pin, only that certificate is accepted. Otherwise the given authorities are trusted, or the JDK's if there
     * are none.
     */
    public Verifier(@Nullable String pin, List<X509Certificate> authorities) {
        this.pin = pin;
        this.authorities = authorities;
    }

    /** Why the certificate in that handshake was refused, if it was. */
    @Nullable
    String refusal(SSLEngine engine) {
        return refusals.get(engine);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        String fingerprint = ServerIdentity.fingerprint(chain[0]);
        if (pin != null && !pin.equals(fingerprint)) {
            throw refuse(
                    engine,
                    "The server's certificate has the fingerprint " + fingerprint + ", not the pinned " + pin + ".");
        }
        try {
            if (pin == null) jdkManager().checkServerTrusted(chain, authType, engine);
        } catch (GeneralSecurityException | IOException e) {
            Optional<String> dates = CertificateChains.dateProblem(chain[0]);
            if (dates.isPresent()) throw refuse(engine, "The server's certificate " + dates.get());
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw refuse(
                    engine,
                    "The server's certificate is not trusted (" + cause.getMessage()
                            + "). For a development server, pin the fingerprint that it prints.");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    private X509ExtendedTrustManager jdkManager() throws GeneralSecurityException, IOException {
        KeyStore store = null;
        if (!authorities.isEmpty()) {
            store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry(ServerIdentity.fingerprint(authority), authority);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    private CertificateException refuse(SSLEngine engine, String reason) {
        refusals.put(engine, ProtocolText.sanitize(reason));
        return new CertificateException(reason);
    }

    /** Without the engine, the host's name would go unchecked. */
    private static CertificateException unused() {
        return new CertificateException("Only a server's certificate is checked, and only through an engine.");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
