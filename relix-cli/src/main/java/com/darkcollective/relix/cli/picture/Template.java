package com.darkcollective.relix.cli.picture;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes one file of the page's resources, under a policy that lets nothing load and no other script or style run. */
final class Template {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    /** They share one scope, and each uses only those before it. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "address.js",
            "code.js",
            "layout.js",
            "viewport.js",
            "pane.js",
            "comparison.js",
            "search.js",
            "inspector.js",
            "sql.js",
            "theme.js",
            "page.js",
            "keys.js");

    private Template() {}

    /** The arguments must be safe as markup. They are put in in one pass, so none is searched for slots. */
    static String fill(String title, String data, String plainText) {
        String style =
                resource("page.css").replace("{{font}}", Base64.getEncoder().encodeToString(bytes("joins.ttf")));
        String script = SCRIPTS.stream().map(Template::resource).collect(Collectors.joining("\n"));
        String policy = "default-src 'none'; img-src data:; font-src data:; style-src " + hash(style) + "; script-src "
                + hash(script) + "; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
        Map<String, String> slots = Map.of(
                "policy", policy, "title", title, "style", style, "script", script, "data", data, "plain", plainText);
        return SLOT.matcher(resource("page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    /** With the line ends that are printed, whichever a checkout has, or the hashes would be wrong. */
    private static String resource(String name) {
        return new String(bytes(name), StandardCharsets.UTF_8).replace("\r\n", "\n");
    }

    private static byte[] bytes(String name) {
        try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
