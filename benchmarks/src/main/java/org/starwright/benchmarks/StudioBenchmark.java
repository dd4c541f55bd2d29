package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;

/** Times the studio's pages, or its translation beside an empty route, on the main workload's warehouse. */
public final class StudioBenchmark {
    private static final String TRANSLATE = "/api/dictionaries/country/translate?value=";
    private static final int LATER_ASKINGS = 3;
    private static final long WARM_UP_MILLISECONDS = 8000;
    private static final long QUIET_MILLISECONDS = 2000;

    /** A person takes about this long to open the address. */
    private static final long OPENING_MILLISECONDS = 2000;

    private final Workspace workspace;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private StudioBenchmark(Workspace workspace) {
        this.workspace = workspace;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 0 || !List.of("pages", "translation").contains(arguments[0])) {
            System.err.println("Usage: benchmarks/studio pages|translation [SCALE]");
            System.exit(2);
        }
        Workspace workspace = Workspace.create(
                Path.of(System.getProperty("benchmarks.module")),
                "studio",
                new BigDecimal(arguments.length > 1 ? arguments[1] : "1"));
        StarTrials.FIRST_LOAD.procedure().measure(workspace);

        if (arguments[0].equals("pages")) {
            new StudioBenchmark(workspace).pages();
        } else {
            new StudioBenchmark(workspace).translation();
        }
        workspace.delete();
    }

    private void pages() throws IOException, InterruptedException {
        // The load did not trust the times of files that had been linked just before it. A run now does, as with real
        // input.
        workspace.starwright("run");
        System.out.println("| Page | First, s | Later (median), s |\n|---|--:|--:|");
        pages("pages.txt", "");
        // The columns of a fact that is not loaded as it is defined come from its source.
        Path model = workspace.folder().resolve("starwright.yaml");
        Files.writeString(
                model,
                Files.readString(model)
                        .replace(
                                "    key: order_id\n",
                                "    key: order_id\n    columns: { gross: { expr: amount * 2 } }\n"));
        pages("edited-pages.txt", ", with sales edited");
    }

    /** Asks a new studio. Each line of the list is a path, perhaps after the word {@code part} and before a form's body. */
    private void pages(String list, String remark) throws IOException, InterruptedException {
        try (Server studio = Server.studio(workspace)) {
            Thread.sleep(OPENING_MILLISECONDS);
            seconds(studio, "/assets/studio.css");
            for (String page : Resources.text("studio/" + list).lines().toList()) {
                double first = seconds(studio, page);
                double[] later = new double[LATER_ASKINGS];
                for (int index = 0; index < later.length; index++) {
                    later[index] = seconds(studio, page);
                }
                Arrays.sort(later);
                System.out.printf(
                        Locale.ROOT, "| `%s`%s | %.2f | %.2f |%n", page, remark, first, later[later.length / 2]);
            }
        }
    }

    private double seconds(Server studio, String page) throws IOException, InterruptedException {
        String[] pathAndBody = page.replaceFirst("^part ", "").split(" ", 2);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + studio.port() + pathAndBody[0]))
                .header("Authorization", "Bearer " + studio.token());
        if (page.startsWith("part ")) {
            request.header("HX-Request", "true");
        }
        if (pathAndBody.length > 1) {
            request.POST(HttpRequest.BodyPublishers.ofString(pathAndBody[1]));
        }
        long start = System.nanoTime();
        HttpResponse<String> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200) {
            throw new IOException(page + " gave " + answer.statusCode() + ": " + answer.body());
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private void translation() throws IOException, InterruptedException {
        Path spellings = workspace.folder().resolve("ref/spellings.csv");
        String known = Files.readString(spellings);
        List<String> paths = known.lines()
                .skip(1)
                .map(line ->
                        TRANSLATE + URLEncoder.encode(line.substring(0, line.lastIndexOf(',')), StandardCharsets.UTF_8))
                .toList();
        LongFunction<String> usual = number -> paths.get(Math.floorMod(number, paths.size()));
        // The run is the second day's, and changes the dictionary too. The file is a link to the generated one.
        Files.delete(spellings);
        Files.writeString(spellings, known + "Columbia,US\n", StandardOpenOption.CREATE_NEW);
        workspace.input("day2/customers.csv", "in/customers.csv").input("day2/sales.csv", "in/sales2.csv");
        List<RequestLoad.Result> empty;
        try (Server server = Server.emptyRoute(workspace)) {
            empty = rates(server, usual, 200);
        }
        workspace.starwright("undo");
        List<RequestLoad.Result> translated;
        try (Server server = Server.studio(workspace)) {
            translated = rates(server, usual, 404);
            seconds(server, TRANSLATE + "Columbia");
        }
        System.out.println("| Load | Empty route, /s | Translation, /s | Ratio | Errors |\n|---|--:|--:|--:|--:|");
        List<String> loads = List.of(
                "the dictionary's spellings",
                "the same while a run commits",
                "each with a system never asked before",
                "values never asked before, without a match");
        for (int index = 0; index < loads.size(); index++) {
            double baseline = empty.get(index).perSecond();
            RequestLoad.Result own = translated.get(index);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,.0f | %,.0f | %.2f | %d |%n",
                    loads.get(index),
                    baseline,
                    own.perSecond(),
                    own.perSecond() / baseline,
                    own.errors());
        }
    }

    private List<RequestLoad.Result> rates(Server server, LongFunction<String> paths, int unmatchedStatus)
            throws IOException, InterruptedException {
        LongFunction<String> newSystems = number -> paths.apply(number) + "&system=S" + number;
        LongFunction<String> newValues = number -> paths.apply(number) + "+N%C2%BA" + number;
        RequestLoad.Meanwhile quiet = () -> Thread.sleep(QUIET_MILLISECONDS);
        // Negative numbers leave the later requests new.
        RequestLoad.during(
                server,
                number -> List.of(paths, newSystems, newValues)
                        .get((int) (number % 3))
                        .apply(-number),
                200,
                () -> Thread.sleep(WARM_UP_MILLISECONDS));
        return List.of(
                RequestLoad.during(server, paths, 200, quiet),
                RequestLoad.during(server, paths, 200, () -> workspace.starwright("run", "--as-of", "2026-01-03")),
                RequestLoad.during(server, newSystems, 200, quiet),
                RequestLoad.during(server, newValues, unmatchedStatus, quiet));
    }
}
