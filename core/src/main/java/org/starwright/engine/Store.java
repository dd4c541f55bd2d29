package org.starwright.engine;

import java.util.ServiceLoader;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.SparkSettings;

/** A project's warehouse on an engine that is installed apart. It is found by {@code ServiceLoader}. */
public interface Store {
    /** Opens the warehouse as it was last committed. Opening makes nothing. */
    Engine open(Model model, SparkSettings settings, boolean readOnly);

    /** The store that the settings ask for. */
    static Store of(SparkSettings settings) {
        return ServiceLoader.load(Store.class)
                .findFirst()
                .orElseThrow(() -> StarwrightException.model(
                        settings.position(),
                        "The engine is Spark, and Starwright's Spark module is not installed.",
                        "In a checkout of Starwright, add it with: spark/add. For an unpacked release, give that command"
                                + " the folder 'spark' beside the release's 'lib'. See docs/spark.md."));
    }
}
