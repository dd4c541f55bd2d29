package org.starwright.studio.edit;

import org.jspecify.annotations.Nullable;
import org.starwright.init.FlowText;
import org.starwright.studio.edit.Piece.Child;

/** Makes one change to YAML text, and leaves every other character as it is. Each method returns the new text. */
final class Splicer {
    private final String text;
    private final String newline;
    private final BlockText block;

    Splicer(String text, @Nullable Piece root) {
        this.text = text;
        this.newline = Document.newlineOf(text);
        this.block = new BlockText(newline, root == null ? 2 : step(root));
    }

    private int step(Piece root) {
        return root.children().stream()
                .filter(child -> child.value().isBlock() && child.value().kind() == Piece.Kind.MAP)
                .map(child -> column(child.value().children().get(0).start()) - column(child.start()))
                .findFirst()
                .orElse(2);
    }

    /** Starts the document of a text that has none. */
    String begin(String key, Object value) {
        return text + (text.isEmpty() || text.endsWith("\n") ? "" : newline) + block.child(0, key, value) + newline;
    }

    /** Adds an entry after a map's last, or without a key an item after a list's last. */
    String add(Piece parent, @Nullable String key, Object value) {
        if (parent.isFlow()) {
            return addToFlow(parent, (key == null ? "" : FlowText.of(key) + ": ") + FlowText.of(value));
        }
        int last = lead(parent.last());
        int indent = column(last);
        int end = lineEnd(parent.end());
        // A comment that is indented further still speaks of the last child.
        for (int next = nextLine(end); next < text.length(); next = nextLine(next)) {
            String line = text.substring(next, lineEnd(next));
            if (line.stripLeading().startsWith("#") && line.indexOf('#') > indent) {
                end = lineEnd(next);
            } else if (!line.isBlank()) {
                break;
            }
        }
        boolean spaced = (indent == 0 && key != null) || (parent.children().size() > 1 && followsBlankLine(last));
        return splice(end, end, newline + (spaced ? newline : "") + block.child(indent, key, value));
    }

    private boolean followsBlankLine(int position) {
        for (int start = lineStart(position); start > 0; start = lineStart(start - 1)) {
            String above = text.substring(lineStart(start - 1), start).strip();
            if (!above.startsWith("#")) {
                return above.isEmpty();
            }
        }
        return false;
    }

    private String addToFlow(Piece parent, String child) {
        if (parent.children().isEmpty()) {
            int open = text.indexOf(parent.kind() == Piece.Kind.MAP ? '{' : '[', parent.start()) + 1;
            String pad = parent.kind() == Piece.Kind.MAP ? " " : "";
            return splice(open, open, pad + child + (text.charAt(open) == '}' ? pad : ""));
        }
        Child last = parent.last();
        int end = last.value().end();
        String comma = last.value().start() == end ? " ," : ",";
        if (!startsLine(last.start()) || lineEnd(end) >= parent.end()) {
            return splice(end, end, comma + " " + child);
        }
        int own = commaAfter(end);
        String line = newline + " ".repeat(column(last.start())) + child;
        return own >= 0 && own < lineEnd(end)
                ? splice(lineEnd(end), lineEnd(end), line + ",")
                : splice(end, lineEnd(end), comma + text.substring(end, lineEnd(end)) + line);
    }

    /** Gives a child another value. */
    String replace(Piece parent, Child child, Object value) {
        Piece old = child.value();
        Piece key = child.key();
        if (old.isBlock() && key != null) {
            int colon = text.indexOf(':', key.end()) + 1;
            return withValue(child, colon, text.substring(colon, lineEnd(colon)), lineEnd(old.end()), value);
        }
        if (parent.isFlow() || key == null || lineStart(old.start()) > key.start()) {
            return splice(old.start(), old.end(), (old.start() == old.end() ? " " : "") + FlowText.of(value));
        }
        int end = lineEnd(old.end());
        return withValue(child, text.indexOf(':', key.end()) + 1, text.substring(old.end(), end), end, value);
    }

    /** Writes a value after a key's colon. The comment of the key's line stays on that line. */
    private String withValue(Child child, int colon, String comment, int end, Object value) {
        String written = block.value(column(child.start()), value);
        int firstEnd = written.contains(newline) ? written.indexOf(newline) : written.length();
        return splice(colon, end, written.substring(0, firstEnd) + comment + written.substring(firstEnd));
    }

    /** Makes a list of a value that stood for a list of one. */
    String enclose(Piece single) {
        return splice(single.start(), single.end(), "[" + text.substring(single.start(), single.end()) + "]");
    }

    /** Removes a child with the comment on its own lines. It is not a block's only child. */
    String remove(Piece parent, int index) {
        Child child = parent.children().get(index);
        int end = child.value().end();
        if (!parent.isFlow()) {
            int start = lead(child);
            if (startsLine(start)) {
                return removeLines(start, end);
            }
            int next = lead(parent.children().get(index + 1));
            return splice(start, text.substring(lineEnd(end), next).isBlank() ? next : lineEnd(end), "");
        }
        int comma = commaAfter(end);
        int after = comma >= 0 && text.substring(end, comma).isBlank() ? comma + 1 : end;
        String rest = text.substring(after, lineEnd(after));
        if (startsLine(child.start()) && rest.matches("\\s*(#.*)?") && (comma < 0 || after > comma)) {
            return removeLines(child.start(), after);
        }
        if (comma >= 0) {
            return after > comma
                    ? splice(child.start(), after + (rest.matches(" [^ #].*") ? 1 : 0), "")
                    : splice(child.start(), comma + 1, text.substring(end, comma));
        }
        int before = index == 0
                ? child.start()
                : parent.children().get(index - 1).value().end();
        return splice(text.substring(before, child.start()).contains("#") ? child.start() : before, end, "");
    }

    private String removeLines(int from, int to) {
        return lineEnd(to) == text.length() && lineStart(from) > 0
                ? splice(lineStart(from) - newline.length(), text.length(), "")
                : splice(lineStart(from), nextLine(to), "");
    }

    /** The comma that follows a child in brackets, past any comments; -1 if the bracket comes first. */
    private int commaAfter(int end) {
        int position = end;
        while (Character.isWhitespace(text.charAt(position)) || text.charAt(position) == '#') {
            position = text.charAt(position) == '#' ? lineEnd(position) : position + 1;
        }
        return text.charAt(position) == ',' ? position : -1;
    }

    /** Where a block's child starts: at its key or its dash. */
    private int lead(Child child) {
        if (child.key() != null) {
            return child.start();
        }
        int end = child.start();
        while (true) {
            String before = text.substring(lineStart(end), end).replaceFirst("#.*", "");
            if (before.contains("-")) {
                return lineStart(end) + before.lastIndexOf('-');
            }
            end = lineStart(end) - 1;
        }
    }

    private boolean startsLine(int position) {
        return text.substring(lineStart(position), position).isBlank();
    }

    private int column(int position) {
        return position - lineStart(position);
    }

    private int lineStart(int position) {
        return text.lastIndexOf('\n', position - 1) + 1;
    }

    private int lineEnd(int position) {
        int feed = text.indexOf('\n', position);
        return feed < 0 ? text.length() : feed > position && text.charAt(feed - 1) == '\r' ? feed - 1 : feed;
    }

    private int nextLine(int position) {
        int feed = text.indexOf('\n', position);
        return feed < 0 ? text.length() : feed + 1;
    }

    private String splice(int start, int end, String replacement) {
        return text.substring(0, start) + replacement + text.substring(end);
    }
}
