package org.starwright.studio.web;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.UnauthorizedResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;

/** Admits only requests that have the token, are addressed to this machine, and come from no other site. */
public final class Guard {
    private static final int TOKEN_BYTES = 24;
    private static final Pattern TOKEN = Pattern.compile("[\\w.~-]{16,200}");
    private static final String BEARER = "Bearer ";

    /** Any port, so that a tunnel may lead here. A name that someone else's DNS controls is what must not pass. */
    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private static final String CONTENT_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline';"
            + " img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final String token;

    /** Without a token, it makes a random one. */
    public Guard(@Nullable String chosen) {
        if (chosen != null && !TOKEN.matcher(chosen).matches()) {
            throw StarwrightException.model(
                    null,
                    "STARWRIGHT_TOKEN must have 16 to 200 letters, digits or characters of '._~-'.",
                    "Unset it to get a random token.");
        }
        this.token = chosen == null ? randomToken() : chosen;
    }

    private static String randomToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public String token() {
        return token;
    }

    public void admit(Context request) {
        request.header("X-Content-Type-Options", "nosniff");
        request.header("Cache-Control", "no-store");
        if (!Site.isApi(request)) {
            request.header("Content-Security-Policy", CONTENT_POLICY);
            request.header("Referrer-Policy", "same-origin");
        }
        String host = request.header("Host");
        if (host == null || !LOCAL_HOST.matcher(host).matches()) {
            throw new ForbiddenResponse("The studio answers only to 127.0.0.1 and localhost.");
        }
        String origin = request.header("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new ForbiddenResponse("The studio answers no page of another site.");
        }
        if (!hasBearer(request)) {
            admitBrowser(request, origin != null);
        }
    }

    private boolean hasBearer(Context request) {
        String authorization = request.header("Authorization");
        return authorization != null
                && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && isToken(authorization.substring(BEARER.length()).strip());
    }

    /** A browser brings the token in its first address, and from then on in a cookie. */
    private void admitBrowser(Context request, boolean hasOrigin) {
        String cookie = "starwright-" + request.req().getLocalPort();
        boolean reads = request.method().equals(HandlerType.GET);
        if (reads && !Site.isApi(request) && isToken(request.queryParam("token"))) {
            request.header("Set-Cookie", cookie + "=" + token + "; Path=/; HttpOnly; SameSite=Strict");
            return;
        }
        if (!isToken(request.cookie(cookie))) {
            request.header("WWW-Authenticate", "Bearer");
            throw new UnauthorizedResponse("The token is missing or wrong. Open the address that 'starwright serve'"
                    + " printed, or send its token as 'Authorization: Bearer TOKEN'.");
        }
        // Pages on this machine's other ports count as the same site, so the browser sends the cookie for them too.
        if ("same-site".equals(request.header("Sec-Fetch-Site")) || !(reads || hasOrigin)) {
            throw new ForbiddenResponse("The request does not come from one of the studio's pages.");
        }
    }

    private boolean isToken(@Nullable String offered) {
        return offered != null
                && MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
    }
}
