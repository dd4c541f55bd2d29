package org.starwright.semantic.publish;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.model.Model;
import org.starwright.report.Publication;
import org.starwright.semantic.SemanticModel;
import org.starwright.semantic.WholeFiles;

/** Writes models as the files of another tool. */
public final class Publisher {

    private Publisher() {}

    /**
     * Writes the files, each whole or not at all.
     *
     * @param title the name of a file that holds all the models
     * @param target whose tables the files point at; null for the warehouse's
     */
    public static Publication publish(
            Model project,
            Engine engine,
            List<SemanticModel> models,
            String title,
            String format,
            @Nullable String target,
            Path folder) {
        Places places = new Places(project.databases(), target);
        Findings findings = new Findings(CaseUtils.toCamelCase(format, true));
        Map<Path, String> files = new LinkedHashMap<>();
        Names fileNames = new Names();
        Names cubeNames = new Names();
        if (format.equals("mondrian")) {
            files.put(
                    folder.resolve(stem(title) + ".xml"),
                    new MondrianSchema(engine, places, findings).text(title, models));
        } else {
            for (SemanticModel model : models) {
                String stem = fileNames.take(stem(model.name()));
                if (format.equals("cube")) {
                    files.put(folder.resolve(stem + ".yml"), new CubeModel(model, places, findings, cubeNames).text());
                } else {
                    files.put(folder.resolve(stem + ".malloy"), new MalloyModel(model, places, findings).text());
                }
            }
        }
        for (SemanticModel model : models) {
            Stream.concat(
                            Stream.of(model.provider()),
                            model.links().stream().map(link -> link.dimension().provider()))
                    .filter(places::isExisting)
                    .forEach(provider -> findings.add(
                            model,
                            "the 'into' table of %s is named as the model spells it. List in its 'columns' each column that the database spells otherwise."
                                    .formatted(provider.name())));
            if (places.isTarget()
                    && model.metrics().aggregated().stream()
                            .anyMatch(metric -> metric.condition().isPresent())) {
                findings.add(
                        model,
                        "each measure's 'where' is passed on as it is written, so the target must understand that SQL.");
            }
        }
        files.forEach(WholeFiles::write);
        return new Publication(List.copyOf(files.keySet()), findings.all());
    }

    private static String stem(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}_-]+", "_");
    }
}
