package org.starwright.studio;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.starwright.studio.web.Links;

/** Sends requests to a studio on the {@link Shop}. */
abstract class HttpTestBase extends StudioTestBase {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String body, HttpResponse<String> response) {
        Map<String, Object> object() {
            try {
                return JSON.std.mapFrom(body);
            } catch (IOException e) {
                throw new UncheckedIOException(body, e);
            }
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }
    }

    @BeforeEach
    void writeShop() {
        Shop.write(this::write);
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(studio.origin() + path));
    }

    HttpRequest.Builder authorized(String path) {
        return request(path).header("Authorization", "Bearer " + studio.token());
    }

    Answer get(String path) {
        return send(authorized(path));
    }

    Answer fragment(String path) {
        return send(authorized(path).header("HX-Request", "true"));
    }

    Answer post(String path, String body) {
        return send(authorized(path).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    Answer sql(String query) {
        return send(authorized("/sql")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("query=" + Links.encode(query))));
    }

    Answer send(HttpRequest.Builder request) {
        HttpResponse<String> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body(), response);
    }

    /** The dictionary service looks at the warehouse a few dozen times a second, and not for every request. */
    Answer eventually(String path, Predicate<Answer> wanted) {
        Instant deadline = Instant.now().plusSeconds(60);
        Answer answer = get(path);
        while (!wanted.test(answer) && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(10_000_000);
            answer = get(path);
        }
        return answer;
    }

    void run() {
        project().run();
        eventually("/api/dictionaries/country", answer -> answer.status() == 200);
    }
}
