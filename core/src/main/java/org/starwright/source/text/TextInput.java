package org.starwright.source.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.starwright.error.StarwrightException;
import org.starwright.source.part.FileRequest;

/**
 * A text file's content as UTF-8 without a byte order mark.
 *
 * @param verbatim whether those are the file's own bytes, after {@code skipped} of them
 */
record TextInput(InputStream bytes, boolean verbatim, long skipped) {
    private static final int BUFFER_BYTES = 1 << 16;

    static TextInput open(FileRequest request) throws IOException {
        InputStream file =
                new BufferedInputStream(Files.newInputStream(request.file().path()));
        try {
            file.mark(2);
            boolean packed = (file.read() | file.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            file.reset();
            InputStream content = packed ? new GZIPInputStream(file, BUFFER_BYTES) : file;
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(content)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            ByteOrderMark mark = marked.getBOM();
            Charset charset = mark != null
                    ? Charset.forName(mark.getCharsetName())
                    : Objects.requireNonNullElse(request.options().encoding(), StandardCharsets.UTF_8);
            if (charset.equals(StandardCharsets.UTF_8)) {
                return new TextInput(marked, !packed, mark == null ? 0 : mark.length());
            }
            return new TextInput(
                    ReaderInputStream.builder()
                            .setReader(new InputStreamReader(marked, charset.newDecoder()))
                            .setCharset(StandardCharsets.UTF_8)
                            .get(),
                    false,
                    0);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** The rest of a file that {@link #isVerbatim}. */
    static TextInput from(FileRequest request, long place) throws IOException {
        return new TextInput(
                Channels.newInputStream(FileChannel.open(request.file().path()).position(place)), true, place);
    }

    static boolean isVerbatim(FileRequest request) {
        try {
            TextInput input = open(request);
            input.bytes().close();
            return input.verbatim();
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }

    /** Words a failure to read, which may be one to decode. */
    static StarwrightException failure(FileRequest request, long line, IOException cause) {
        return cause instanceof CharacterCodingException ? wrongEncoding(request, line) : request.unreadable(cause);
    }

    static StarwrightException wrongEncoding(FileRequest request, long line) {
        return request.refusal(
                line,
                "the file is not %s text."
                        .formatted(Objects.requireNonNullElse(request.options().encoding(), StandardCharsets.UTF_8)),
                "State its encoding, such as read: { encoding: windows-1252 } or UTF-16LE, or save it as UTF-8.");
    }
}
