package org.starwright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of every command that can take more of the model from files. */
final class InjectOption {
    @Option(
            names = "--inject",
            order = 80,
            paramLabel = "FILE",
            description = "Merge a YAML, JSON or CSV file over the model. Repeatable.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--take-over",
            order = 81,
            description = "Replace another project's shared dimensions of the same names in the metastore.")
    private boolean takeOver;

    boolean takesOver() {
        return takeOver;
    }

    List<Path> files() {
        return files;
    }
}
