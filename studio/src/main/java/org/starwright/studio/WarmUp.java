package org.starwright.studio;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.starwright.api.Project;
import org.starwright.api.Stage;
import org.starwright.error.StarwrightException;
import org.starwright.explore.Sandbox;
import org.starwright.model.read.ModelReader;

/** Runs the code that the first pages need, while the user is still opening the address. It reads none of the user's sources. */
final class WarmUp {
    private static final Map<String, String> SAMPLE = Map.of(
            ModelReader.MODEL_FILE,
            """
            dictionaries:
              land: { master: { rows: [{ code: CH, name: Switzerland }] } }
            enumerations:
              kind: { of: [sales.kind] }
            dimensions:
              date: { calendar: { from: 2024-01-01, to: 2024-01-31 } }
              shop:
                file: shops.csv
                key: id
                history: [land]
                columns:
                  land: { translate: land, dictionary: land }
                  parent_land: { lookup: shop.land, match: { parent: id } }
            facts:
              sales:
                file: sales.csv
                load: append
                time: sold
                columns: { gross: { expr: amount * 2 } }
                links: { shop: shop_id, date: sold, kind: kind }
                measures: { amount: sum }
            """,
            "shops.csv",
            "id,parent,land\nA,A,CH\n",
            "sales.csv",
            "shop_id,sold,kind,amount\nA,2024-01-02,web,1.50\n");

    private WarmUp() {}

    static void perform(Studio studio) {
        try {
            fetch(studio, "/");
            Sandbox.prepare();
            previewSample();
            fetch(studio, "/tasks/view");
        } catch (IOException | StarwrightException unanswered) {
            // The user's own request will tell why.
        }
    }

    private static void fetch(Studio studio, String path) throws IOException {
        URLConnection connection = URI.create(studio.origin() + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Authorization", "Bearer " + studio.token());
        try (InputStream page = connection.getInputStream()) {
            page.readAllBytes();
        }
    }

    static void previewSample() throws IOException {
        Path folder = Files.createTempDirectory("starwright-");
        try {
            for (Map.Entry<String, String> file : SAMPLE.entrySet()) {
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
            Project.open(folder).preview("sales", Stage.VALID, 1, row -> {});
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
