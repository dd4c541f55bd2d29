package org.starwright.error;

/** The refusal of what a later release has stored. */
public final class LaterFormat {
    private LaterFormat() {}

    /** Throws if the format is later than the known one. The subject, such as {@code The warehouse}, starts the message. */
    public static void refuse(String subject, long format, int known) {
        if (format > known) {
            throw StarwrightException.system(
                    "%s has format %s, and this release of Starwright reads up to format %s. Upgrade Starwright."
                            .formatted(subject, format, known),
                    "It has not been touched.",
                    null);
        }
    }
}
