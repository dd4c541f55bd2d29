package org.starwright.studio.http;

import io.javalin.http.ConflictResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Supplier;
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
        new DictionaryApi(workspace).addTo(site);
        new WarehouseApi(this::explorer).addTo(site);
        new RunApi(this::explorer, workspace.activities()).addTo(site);
        site.get("/api/openapi.json", request -> Answers.send(request, description()));
    }

    private Explorer explorer() {
        return ofModel(site.workspace(), site.workspace()::explorer);
    }

    /** Gets something that needs the model. A wrong model is no fault of the request. */
    static <T> T ofModel(Workspace workspace, Supplier<T> reader) {
        try {
            return workspace.reading(reader);
        } catch (StarwrightException failure) {
            throw failure.category() == StarwrightException.Category.MODEL
                    ? new ConflictResponse("The project's model is wrong. " + failure.getMessage())
                    : failure;
        }
    }

    private static Object description() throws IOException {
        try (InputStream yaml = Objects.requireNonNull(HttpApi.class.getResourceAsStream("openapi.yaml"))) {
            return new Load(LoadSettings.builder().build()).loadFromInputStream(yaml);
        }
    }
}
