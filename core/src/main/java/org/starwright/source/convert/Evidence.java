package org.starwright.source.convert;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/** What the values seen so far of one column in one part could be. */
public final class Evidence implements Serializable {
    /** The kinds of value that text can spell. */
    public enum Family {
        NUMBER,
        MOMENT,
        TIME,
        BOOLEAN;

        public static Optional<Family> of(SqlType type) {
            return Optional.ofNullable(
                    type.isNumber()
                            ? NUMBER
                            : type.isMoment()
                                    ? MOMENT
                                    : type.is(SqlType.Kind.TIME)
                                            ? TIME
                                            : type.is(SqlType.Kind.BOOLEAN) ? BOOLEAN : null);
        }
    }

    /**
     * The room that numbers take.
     *
     * @param written the most decimal places, and {@code needed} the same without trailing zeros
     * @param beyondInteger whether some value is too large for an integer
     */
    public record Size(int whole, int written, int needed, boolean beyondInteger) {
        public static final Size NONE = new Size(0, 0, 0, false);

        public Size and(Size other) {
            return new Size(
                    Math.max(whole, other.whole),
                    Math.max(written, other.written),
                    Math.max(needed, other.needed),
                    beyondInteger || other.beyondInteger);
        }

        static Size of(BigDecimal number) {
            int whole = number.signum() == 0 ? 0 : Math.max(0, number.precision() - number.scale());
            int needed = Math.max(0, number.stripTrailingZeros().scale());
            return whole + needed > SqlType.MOST_DIGITS
                    ? NONE
                    : new Size(
                            whole,
                            Math.max(0, number.scale()),
                            needed,
                            whole > SqlType.FAST_DIGITS && number.toBigInteger().bitLength() >= Long.SIZE);
        }
    }

    /** A date pattern, and the order of day and month that it assumes. */
    public record Layout(String pattern, @Nullable Convention needs) {}

    private final @Nullable Family expected;
    private final boolean declared;
    private final boolean round;
    private final Set<Family> possible = EnumSet.allOf(Family.class);
    private final Map<Convention, Long> votes = new EnumMap<>(Convention.class);
    private final Size[] sizes = {Size.NONE, Size.NONE};
    private final Map<Layout, Long> layouts = new LinkedHashMap<>();
    private @Nullable String ambiguous;
    private @Nullable String last;
    private boolean needsConvention;
    private boolean timed;
    private boolean pastMidnight;
    private boolean plainlyBoolean;

    /** With an expected family, values outside it are bad rows and say nothing; without, they rule families out. */
    public Evidence(@Nullable Family expected, boolean declared, boolean round) {
        this.expected = expected;
        this.declared = declared;
        this.round = round;
        if (expected != null) {
            possible.retainAll(Set.of(expected));
        }
    }

    /** None yet, for the same column. Values that could be of several families are taken as these were. */
    public Evidence restarted() {
        Evidence fresh = new Evidence(expected, declared, round);
        if (possible.size() == 1) {
            fresh.possible.retainAll(possible);
        }
        return fresh;
    }

    /** Adds what later values have shown. */
    public void add(Evidence later) {
        possible.retainAll(later.possible);
        later.votes.forEach((side, count) -> votes.merge(side, count, Long::sum));
        Arrays.setAll(sizes, side -> sizes[side].and(later.sizes[side]));
        later.layouts.forEach((layout, count) -> layouts.merge(layout, count, Long::sum));
        later.ambiguous().ifPresent(this::noteAmbiguous);
        last = later.isEmpty() ? last : later.last;
        needsConvention |= later.needsConvention;
        timed |= later.timed;
        pastMidnight |= later.pastMidnight;
        plainlyBoolean |= later.plainlyBoolean;
    }

    private void noteAmbiguous(String value) {
        if (ambiguous == null || (value.contains(",") && !ambiguous.contains(","))) {
            ambiguous = value;
        }
    }

    public void add(String value) {
        if (possible.isEmpty() || value.equals(last)) {
            return;
        }
        last = value;
        Family family = null;
        if (possible.contains(Family.NUMBER) && addNumber(value)) {
            family = Family.NUMBER;
        } else if (possible.contains(Family.BOOLEAN) && Booleans.isWord(value)) {
            plainlyBoolean |= !value.equals("NO") && !value.equals("no");
            family = Family.BOOLEAN;
        } else if (possible.contains(Family.MOMENT) || possible.contains(Family.TIME)) {
            family = addMoment(value);
        }
        if (expected == null) {
            Family found = family;
            possible.removeIf(other -> other != found);
        }
    }

    private boolean addNumber(String value) {
        BigDecimal point = Numbers.read(value, Convention.DECIMAL_POINT, declared);
        boolean marked = value.indexOf('.') >= 0 || value.indexOf(',') >= 0;
        BigDecimal comma = marked ? Numbers.read(value, Convention.DECIMAL_COMMA, declared) : point;
        BigDecimal any = point == null ? comma : point;
        if (any == null || (Size.of(any).equals(Size.NONE) && any.signum() != 0)) {
            return false;
        }
        if (point != null) {
            sizes[0] = sizes[0].and(Size.of(point));
        }
        if (comma != null) {
            sizes[1] = sizes[1].and(Size.of(comma));
        }
        if (marked) {
            needsConvention = true;
            if (point == null || comma == null) {
                votes.merge(point == null ? Convention.DECIMAL_COMMA : Convention.DECIMAL_POINT, 1L, Long::sum);
            } else {
                noteAmbiguous(value);
            }
        }
        return true;
    }

    private @Nullable Family addMoment(String value) {
        List<Moments.Form> forms = Moments.read(value, declared, round);
        if (forms.isEmpty()) {
            return null;
        }
        Moments.Form first = forms.get(0);
        Family family = first.date() == null ? Family.TIME : Family.MOMENT;
        if (!possible.contains(family)) {
            return null;
        }
        forms.forEach(form -> layouts.merge(new Layout(form.pattern(), form.needs()), 1L, Long::sum));
        timed |= first.timed();
        pastMidnight |= !first.midnight();
        Convention needs = first.needs();
        if (needs != null) {
            needsConvention = true;
            if (forms.size() == 1) {
                votes.merge(needs, 1L, Long::sum);
            } else if (ambiguous == null
                    && !Objects.equals(first.date(), forms.get(1).date())) {
                ambiguous = value;
            }
        }
        return family;
    }

    public boolean isEmpty() {
        return last == null;
    }

    /** Whether every value is of that family, in one convention. */
    public boolean allows(Family family) {
        return possible.contains(family) && !isDivided();
    }

    /** Whether some values can only be read one way, and some only the other. */
    public boolean isDivided() {
        return votes.size() > 1;
    }

    /** Whether the values are of one family, and only their conventions differ. */
    public boolean isDividedOnly() {
        return isDivided() && !isOnlyText();
    }

    public boolean isOnlyText() {
        return possible.isEmpty();
    }

    /** The convention that most of the telling values have. */
    public Optional<Convention> verdict() {
        return votes.keySet().stream()
                .filter(side -> votes.getOrDefault(side, 0L) > votes.getOrDefault(side.opposite(), 0L))
                .findFirst();
    }

    public boolean needsConvention() {
        return needsConvention;
    }

    /** A value that means one thing in each convention; one with a comma, if there is any. */
    public Optional<String> ambiguous() {
        return Optional.ofNullable(ambiguous);
    }

    public Size size(@Nullable Convention convention) {
        return sizes[convention == Convention.DECIMAL_COMMA ? 1 : 0];
    }

    /** How often each date pattern fits. */
    public Map<Layout, Long> layouts() {
        return layouts;
    }

    public boolean hasTimes() {
        return timed;
    }

    public boolean hasTimesPastMidnight() {
        return pastMidnight;
    }

    /** Whether it holds more than {@code NO} and {@code no}, which are also a country and a language. */
    public boolean isPlainlyBoolean() {
        return plainlyBoolean;
    }
}
