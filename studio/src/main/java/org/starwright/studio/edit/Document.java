package org.starwright.studio.edit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/**
 * A text file as it was read, with what it takes to write it back alike.
 *
 * @param name its path from the project's folder, with {@code /}
 * @param marked whether it starts with a byte order mark, which the text lacks
 */
public record Document(String name, Path path, boolean exists, String text, Charset charset, boolean marked) {
    private static final int MOST_MEGABYTES = 16;

    /** A file that does not exist reads as empty. The charset holds unless a byte order mark names another. */
    static Document read(String name, Path path, Charset usual) {
        if (!Files.exists(path)) {
            return new Document(name, path, false, "", usual, false);
        }
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setPath(path)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            if (Files.size(path) > MOST_MEGABYTES << 20) {
                throw StarwrightException.model(
                        new Position(name, 0),
                        "The file is larger than the " + MOST_MEGABYTES + " MB that the studio edits.",
                        "Change it with another program.");
            }
            Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : usual;
            String text = charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.readAllBytes()))
                    .toString();
            return new Document(name, path, true, text, charset, bytes.hasBOM());
        } catch (CharacterCodingException e) {
            throw StarwrightException.model(
                    new Position(name, 0), "The file is not " + usual + " text.", "Save it with that encoding.");
        } catch (IOException e) {
            throw StarwrightException.system(name + " cannot be read: " + e, "Check its permissions.", e);
        }
    }

    static String newlineOf(String text) {
        return text.startsWith("\r\n", text.indexOf('\n') - 1) ? "\r\n" : "\n";
    }

    public String newline() {
        return newlineOf(text);
    }

    /** Whether the file is still as it was read. */
    boolean isCurrent() {
        return equals(read(name, path, charset));
    }

    /** Another text in this file's encoding. */
    byte[] encode(String other) {
        try {
            ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap((marked ? "\uFEFF" : "") + other));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            throw StarwrightException.model(
                    new Position(name, 0),
                    "The file's encoding, " + charset + ", lacks a character that is to be written.",
                    "Convert the file to UTF-8, and remove 'encoding' from the model.");
        }
    }
}
