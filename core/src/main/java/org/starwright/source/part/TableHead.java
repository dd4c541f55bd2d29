package org.starwright.source.part;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.starwright.sql.ColumnNames;

/**
 * Where the table starts among the first rows of a text file or sheet, and what its columns are.
 *
 * @param index the header's place among those rows
 * @param firstField the field of the first column; unnamed, empty columns at either side are left out
 */
public record TableHead(int index, int firstField, List<String> columns) {
    /** How many rows are enough to find the header by. */
    public static final int ROWS_NEEDED = 200;

    private static final int MOST_TITLE_ROWS = 30;
    private static final int MOST_BARE_TITLES = 3;
    private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d(-\\d\\d){0,2}");
    private static final Pattern FIGURE = Pattern.compile("[-+(]?[.,]?\\d[\\d.,:/ T-]*+[)%]?");

    /** A row that is not empty, with its line and its untrimmed cells. */
    public record Line(long number, List<String> cells) {
        boolean has(int field) {
            return field < cells.size() && !Cells.trim(cells.get(field)).isEmpty();
        }

        boolean hasFigure(int field) {
            return has(field) && FIGURE.matcher(Cells.trim(cells.get(field))).matches();
        }

        int filled() {
            return (int) IntStream.range(0, cells.size()).filter(this::has).count();
        }

        int figures() {
            return (int)
                    IntStream.range(0, cells.size()).filter(this::hasFigure).count();
        }

        /** The first field that has a value. */
        public int start() {
            int field = 0;
            while (field < cells.size() && !has(field)) {
                field++;
            }
            return field;
        }

        /** The number of fields up to the last that has a value. */
        public int reach() {
            int fields = cells.size();
            while (fields > 0 && !has(fields - 1)) {
                fields--;
            }
            return fields;
        }
    }

    /** Finds the header among rows, of which there is at least one; if it is stated, it is the first. */
    public static TableHead of(List<Line> lines, boolean stated) {
        int index = stated ? 0 : headerIndex(lines);
        Line header = lines.get(index);
        List<Line> table = lines.subList(index, lines.size());
        int first = table.stream().mapToInt(Line::start).min().orElse(0);
        int end = Math.min(
                header.cells().size(),
                table.stream().mapToInt(Line::reach).max().orElse(0));
        return new TableHead(
                index, Math.min(first, end), ColumnNames.ofHeader(header.cells().subList(Math.min(first, end), end)));
    }

    /** The first row, unless a later one reads as a header and all before it as titles. */
    private static int headerIndex(List<Line> lines) {
        int comments = comments(lines);
        if (comments > 0) {
            return comments + headerIndex(lines.subList(comments, lines.size()));
        }
        int found = 0;
        int mostFilled = lines.get(0).filled();
        for (int index = 1; index < Math.min(lines.size(), MOST_TITLE_ROWS + 1); index++) {
            Line candidate = lines.get(index);
            if (candidate.filled() > mostFilled) {
                mostFilled = candidate.filled();
                List<Line> below = lines.subList(index + 1, lines.size());
                List<Line> above = lines.subList(0, index);
                if ((isHeading(candidate) || followsLoneTitles(above, candidate))
                        && areTitles(above, candidate, below)) {
                    found = index;
                }
            }
        }
        return found;
    }

    /** The lines that open with {@code #} above a table of another width. A header may start with that sign too. */
    private static int comments(List<Line> lines) {
        int count = (int) lines.stream()
                .takeWhile(line -> line.cells().get(0).startsWith("#"))
                .count();
        if (count + 1 >= lines.size() || !isHeading(lines.get(count))) {
            return 0;
        }
        int width = lines.get(count).cells().size();
        return lines.get(count + 1).cells().size() == width
                        && lines.stream()
                                .limit(count)
                                .allMatch(line -> line.cells().get(0).startsWith("# ")
                                        && line.cells().size() != width)
                ? count
                : 0;
    }

    /** Under one-cell titles and an empty row, a row that starts with a word is the header even if it holds figures. */
    private static boolean followsLoneTitles(List<Line> above, Line line) {
        return isSetApart(above, line)
                && !line.hasFigure(line.start())
                && above.stream().allMatch(title -> title.filled() == 1);
    }

    private static boolean isSetApart(List<Line> above, Line line) {
        return line.number() > above.get(above.size() - 1).number() + 1;
    }

    /** Headings are words, or a word and then words and periods, such as years. */
    private static boolean isHeading(Line line) {
        return line.figures() == 0
                || (!line.hasFigure(line.start())
                        && IntStream.range(0, line.cells().size())
                                .filter(line::hasFigure)
                                .allMatch(field -> PERIOD.matcher(
                                                Cells.trim(line.cells().get(field)))
                                        .matches())
                        && line.filled() > 2);
    }

    /** Titles are narrower than the table. The less else sets them apart, the more regular the table has to be. */
    private static boolean areTitles(List<Line> above, Line header, List<Line> below) {
        boolean setApart = isSetApart(above, header);
        boolean padded = above.stream().allMatch(title -> title.cells().size() >= header.reach());
        boolean headsFigures = below.stream()
                .anyMatch(row -> IntStream.range(0, header.reach())
                        .anyMatch(field -> header.has(field) && !header.hasFigure(field) && row.hasFigure(field)));
        long alike = below.stream()
                .filter(row -> row.cells().size() >= header.reach() && row.filled() > 1)
                .count();
        boolean isTable = below.isEmpty()
                ? setApart || (padded && above.size() == 1)
                : (setApart || padded || headsFigures)
                        ? alike * 2 >= below.size()
                        : alike == below.size() && above.size() <= MOST_BARE_TITLES;
        return isTable
                && above.stream()
                        .allMatch(title -> title.reach() < header.reach()
                                && (title.filled() == 1
                                        || setApart
                                        || (title.filled() * 2 <= header.filled()
                                                && (headsFigures || below.isEmpty() || title.figures() > 0))));
    }
}
