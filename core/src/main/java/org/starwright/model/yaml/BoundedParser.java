package org.starwright.model.yaml;

import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** Refuses a file that is too deep or too long before the composer, which recurses, has built it. */
final class BoundedParser extends ParserImpl {
    private static final int MOST_LEVELS = 50;

    private final String file;
    private final Budget budget = new Budget();
    private int depth;

    BoundedParser(LoadSettings settings, TextFile file) {
        super(settings, new StreamReader(settings, file.text()));
        this.file = file.name();
    }

    @Override
    public Event next() {
        Event event = super.next();
        if (event instanceof NodeEvent) {
            Position position = Yaml.position(file, event.getStartMark());
            budget.spend(0, position);
            if (event instanceof CollectionStartEvent) {
                checkDepth(++depth, position);
            }
        } else if (event instanceof CollectionEndEvent) {
            depth--;
        }
        return event;
    }

    static void checkDepth(int depth, Position position) {
        if (depth > MOST_LEVELS) {
            throw StarwrightException.model(
                    position,
                    "The model is nested deeper than the limit of " + MOST_LEVELS + " levels.",
                    "Look for brackets that are never closed, or an alias inside its own anchor.");
        }
    }
}
