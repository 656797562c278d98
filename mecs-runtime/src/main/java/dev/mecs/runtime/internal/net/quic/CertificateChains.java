package dev.mecs.runtime.internal.net.quic;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts the certificates of a file in the order that TLS sends them, and checks their dates. */
final class CertificateChains {
    private CertificateChains() {}

    /**
     * The leaf, then its issuer, and so on. Duplicates and unrelated certificates are left out. Of two for one issuer,
     * one that is in date is preferred, and then one that is cross-signed, since it leads to more roots.
     */
    static List<X509Certificate> from(X509Certificate leaf, List<X509Certificate> all) {
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(leaf);
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            next = all.stream()
                    .filter(issuer -> !chain.contains(issuer) && !hasIssued(last, last) && hasIssued(issuer, last))
                    .min(Comparator.comparing(CertificateChains::isOutOfDate)
                            .thenComparing(issuer -> hasIssued(issuer, issuer)));
        }
        return chain;
    }

    static boolean hasIssued(X509Certificate issuer, X509Certificate subject) {
        if (!issuer.getSubjectX500Principal().equals(subject.getIssuerX500Principal())) {
            return false;
        }
        try {
            subject.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException anotherKeyHasThatName) {
            return false;
        }
    }

    static boolean isOutOfDate(X509Certificate certificate) {
        return dateProblem(certificate).isPresent();
    }

    /** Says that it has expired or is not valid yet, as the end of a sentence. The clock may be what is wrong. */
    static Optional<String> dateProblem(X509Certificate certificate) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Instant from = certificate.getNotBefore().toInstant();
        Instant until = certificate.getNotAfter().toInstant();
        String clock = ", and this machine's clock says " + now + ".";
        if (now.isAfter(until)) {
            return Optional.of("expired at " + until + clock);
        }
        return now.isBefore(from) ? Optional.of("is not valid before " + from + clock) : Optional.empty();
    }
}
