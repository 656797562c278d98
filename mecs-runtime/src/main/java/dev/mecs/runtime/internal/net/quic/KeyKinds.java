package dev.mecs.runtime.internal.net.quic;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.EdECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.util.List;
import java.util.Optional;

/** The kinds of key that a server's certificate may have, which are those that BoringSSL signs with in TLS 1.3. */
final class KeyKinds {
    static final String SUPPORTED =
            "RSA (rsaEncryption, of at least 1,024 bits), ECDSA on P-256, P-384 or P-521," + " or Ed25519";

    /** What a client offers. BoringSSL leaves P-521 and Ed25519 out unless it is told. */
    static final List<String> TLS_SIGNATURES = List.of(
            "ecdsa_secp256r1_sha256",
            "ecdsa_secp384r1_sha384",
            "ecdsa_secp521r1_sha512",
            "ed25519",
            "rsa_pss_rsae_sha256",
            "rsa_pss_rsae_sha384",
            "rsa_pss_rsae_sha512");

    private static final List<String> CURVES = List.of("secp256r1", "secp384r1", "secp521r1");
    private static final int MIN_RSA_BITS = 1024;

    private KeyKinds() {}

    /** The JDK's name of a signature that such a key makes, or empty if its kind is not supported. */
    static Optional<String> signature(PublicKey key) {
        if (key instanceof RSAPublicKey rsa
                && key.getAlgorithm().equals("RSA")
                && rsa.getModulus().bitLength() >= MIN_RSA_BITS) {
            return Optional.of("SHA256withRSA");
        }
        if (key instanceof ECPublicKey ec && CURVES.stream().anyMatch(curve -> isOn(ec, curve))) {
            return Optional.of("SHA256withECDSA");
        }
        return Optional.of(describe(key)).filter("Ed25519"::equals);
    }

    static String describe(PublicKey key) {
        if (key instanceof RSAPublicKey rsa) {
            return key.getAlgorithm() + " of " + rsa.getModulus().bitLength() + " bits";
        }
        if (key instanceof ECPublicKey ec) {
            return "ECDSA on " + ec.getParams();
        }
        return key instanceof EdECPublicKey edwards ? edwards.getParams().getName() : key.getAlgorithm();
    }

    private static boolean isOn(ECPublicKey key, String curve) {
        try {
            AlgorithmParameters named = AlgorithmParameters.getInstance("EC");
            named.init(new ECGenParameterSpec(curve));
            return named.getParameterSpec(ECParameterSpec.class)
                    .getCurve()
                    .equals(key.getParams().getCurve());
        } catch (GeneralSecurityException thisJdkLacksIt) {
            return false;
        }
    }
}
