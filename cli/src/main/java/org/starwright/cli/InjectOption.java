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

    List<Path> files() {
        return files;
    }
}
