package org.starwright.benchmarks;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Keeps some connections busy with one request after another. It uses plain sockets, to leave the cores to the server. */
final class RequestLoad {
    static final int CONNECTIONS = 8;

    private static final String LENGTH = "Content-Length: ";

    private final LongAdder answered = new LongAdder();
    private final LongAdder errors = new LongAdder();
    private volatile boolean ended;

    /** An error is an answer with another status than the expected one, or a lost connection. */
    record Result(double perSecond, long errors) {}

    /** What goes on while the load lasts. */
    interface Meanwhile {
        void take() throws IOException, InterruptedException;
    }

    private RequestLoad() {}

    /** The function gives the path of each request, by a number that no other has. */
    static Result during(Server server, LongFunction<String> paths, int status, Meanwhile meanwhile)
            throws IOException, InterruptedException {
        RequestLoad load = new RequestLoad();
        List<Thread> clients = IntStream.range(0, CONNECTIONS)
                .mapToObj(first -> new Thread(() -> load.ask(server, paths, "HTTP/1.1 " + status, first)))
                .toList();
        long start = System.nanoTime();
        clients.forEach(Thread::start);
        try {
            meanwhile.take();
        } finally {
            load.ended = true;
        }
        for (Thread client : clients) {
            client.join();
        }
        return new Result(load.answered.sum() * 1e9 / (System.nanoTime() - start), load.errors.sum());
    }

    private void ask(Server server, LongFunction<String> paths, String expected, int first) {
        String headers = " HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer " + server.token() + "\r\n\r\n";
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            InputStream in = new BufferedInputStream(socket.getInputStream());
            for (long number = first; !ended; number += CONNECTIONS) {
                socket.getOutputStream()
                        .write(("GET " + paths.apply(number) + headers).getBytes(StandardCharsets.UTF_8));
                (line(in).startsWith(expected) ? answered : errors).increment();
                long length = 0;
                for (String header = line(in); !header.isEmpty(); header = line(in)) {
                    length = header.startsWith(LENGTH) ? Long.parseLong(header.substring(LENGTH.length())) : length;
                }
                in.skipNBytes(length);
            }
        } catch (IOException lost) {
            errors.increment();
        }
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
