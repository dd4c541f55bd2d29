package org.starwright.studio.edit;

import java.util.List;
import java.util.Random;

/** Writes a random document in random styles, with comments wherever they may stand. */
final class RandomYaml {
    private static final List<String> SCALARS =
            List.of("a", "007", "two words", "'it''s # no comment'", "\"x, y]\"", "😀é", "data/a-b.csv", "\"${name}\"");

    private final Random random;
    private final int step;
    private final StringBuilder text = new StringBuilder();
    private int keys;
    private int comments;

    private RandomYaml(Random random) {
        this.random = random;
        this.step = 2 + random.nextInt(3);
    }

    static String document(Random random) {
        RandomYaml yaml = new RandomYaml(random);
        yaml.text.append(random.nextInt(5) == 0 ? "---\n" : "");
        yaml.entries(0, 0, false);
        String text = random.nextInt(4) == 0 ? yaml.text.toString().stripTrailing() : yaml.text.toString();
        return random.nextBoolean() ? text : text.replace("\n", "\r\n");
    }

    private void entries(int indent, int depth, boolean afterDash) {
        for (int count = 1 + random.nextInt(3), index = 0; index < count; index++) {
            if (index > 0 || !afterDash) {
                startLine(indent);
            }
            text.append(key()).append(':');
            value(indent, depth + 1);
        }
    }

    private void value(int indent, int depth) {
        switch (random.nextInt(depth > 3 ? 4 : 8)) {
            case 0, 1 -> {
                text.append(' ');
                flow(indent, depth);
                endLine();
            }
            case 2 -> endLine();
            case 3 ->
                text.append(random.nextBoolean() ? " |\n" : " >-\n")
                        .append((" ".repeat(indent + step) + "select - 1\n").repeat(2));
            case 4, 5 -> {
                endLine();
                entries(indent + step, depth, false);
            }
            default -> {
                endLine();
                items(indent + (random.nextBoolean() ? 0 : step), depth);
            }
        }
    }

    private void items(int indent, int depth) {
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            startLine(indent);
            text.append("- ");
            if (random.nextInt(3) == 0) {
                entries(indent + 2, depth, true);
            } else {
                flow(indent, depth);
                endLine();
            }
        }
    }

    private void flow(int indent, int depth) {
        int kind = random.nextInt(depth > 4 ? 1 : 3);
        if (kind == 0) {
            text.append(SCALARS.get(random.nextInt(SCALARS.size())));
            return;
        }
        boolean manyLines = random.nextInt(3) == 0;
        text.append(kind == 1 ? "{" : "[");
        for (int count = random.nextInt(4); count > 0; count--) {
            gap(manyLines, indent + step);
            text.append(kind == 1 ? key() + ": " : "");
            flow(indent + step, depth + 1);
            text.append(count > 1 || random.nextInt(4) == 0 ? "," : "");
        }
        gap(manyLines && random.nextBoolean(), indent + step);
        text.append(kind == 1 ? "}" : "]");
    }

    private void gap(boolean breaks, int indent) {
        if (breaks) {
            endLine();
        }
        text.append(" ".repeat(breaks ? indent : random.nextInt(2)));
    }

    private String key() {
        return random.nextInt(5) == 0 ? "\"key " + ++keys + "\"" : "key" + ++keys;
    }

    private void startLine(int indent) {
        text.append(random.nextInt(6) == 0 ? "\n" : "");
        if (random.nextInt(5) == 0) {
            text.append(" ".repeat(indent)).append(comment()).append('\n');
        }
        text.append(" ".repeat(indent));
    }

    private void endLine() {
        text.append(random.nextInt(4) == 0 ? "  " + comment() : "").append('\n');
    }

    private String comment() {
        return "# note " + ++comments + ", - [x]: 😀";
    }
}
