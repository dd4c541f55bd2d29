package org.starwright.source.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.starwright.source.part.FileRequest;

/** Whole lines of a file whose own bytes are UTF-8. */
record Span(Path path, long from, long to, boolean isFirst) {
    /** A file that has no line feed this near a place is not cut there. */
    private static final int MOST_BYTES_SOUGHT = 1 << 18;

    /** Cuts the file after the line feed that follows each place. A packed or otherwise encoded file has no spans. */
    static List<Span> cut(FileRequest request, long[] places) throws IOException {
        TextInput input = TextInput.open(request);
        input.bytes().close();
        if (!input.verbatim()) {
            return List.of();
        }
        Path path = request.file().path();
        List<Span> spans = new ArrayList<>();
        long from = input.skipped();
        for (long place : places) {
            try (InputStream bytes = new Span(path, place, place + MOST_BYTES_SOUGHT, false).open()) {
                int feed = new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1).indexOf('\n');
                if (feed >= 0 && place > from) {
                    spans.add(new Span(path, from, place + feed + 1, spans.isEmpty()));
                    from = place + feed + 1;
                }
            }
        }
        spans.add(new Span(path, from, request.file().size(), spans.isEmpty()));
        return spans;
    }

    long bytes() {
        return to - from;
    }

    @SuppressWarnings("resource")
    InputStream open() throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(FileChannel.open(path).position(from)))
                .setMaxCount(bytes())
                .get();
    }
}
