package org.starwright.studio.http;

import io.javalin.http.ConflictResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.starwright.api.Explorer;
import org.starwright.error.StarwrightException;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Site;
import org.starwright.studio.web.Workspace;

/** Everything under {@code /api}. */
public final class HttpApi {
    private final Site site;

    public HttpApi(Site site) {
        this.site = site;
    }

    public void register() {
        Workspace workspace = site.workspace();
        new DictionaryApi(workspace.dictionaries()).addTo(site);
        new WarehouseApi(this::explorer).addTo(site);
        new RunApi(this::explorer, workspace.activities()).addTo(site);
        site.get("/api/openapi.json", request -> Answers.send(request, description()));
    }

    /** A wrong model is no fault of the request. */
    private Explorer explorer() {
        try {
            return site.workspace().explorer();
        } catch (StarwrightException wrong) {
            throw new ConflictResponse("The project's model is wrong. " + wrong.getMessage());
        }
    }

    private static Object description() throws IOException {
        try (InputStream yaml = Objects.requireNonNull(HttpApi.class.getResourceAsStream("openapi.yaml"))) {
            return new Load(LoadSettings.builder().build()).loadFromInputStream(yaml);
        }
    }
}
