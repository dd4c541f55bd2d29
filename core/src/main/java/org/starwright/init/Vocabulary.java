package org.starwright.init;

import java.util.regex.Pattern;

/** What the names of tables and columns suggest. Names are evidence; only values are proof. */
enum Vocabulary {
    IDENTIFIER(
            "(.*_)?(id|key|code|no|nr|num|number|ref|sku|uuid|guid|pk|fk|sk|isbn|ean|upc|symbol)(_\\d+)?|(id|fk|pk|cod)_.*"
                    + "|(?!.*(paid|valid|liquid|fluid|solid|acid|grid|avoid|rapid|hybrid|_bid)$).{3,}(id|key|code|number|nummer|nr)"),
    LINE_NUMBER(
            "(.*_)?(line|pos|position|seq|sequence|item|row)_?(no|nr|num|number)|(.*_)?(line|line_?id|pos|position|seq)"),
    ROLE("(.*_)?(by|to|via|from|owner|buyer|seller|rep|agent|origin|destination)"),
    PARENT(".*(parent|manager|mgr|reports_?to|boss|supervisor).*"),
    QUANTITY("(.*_)?(qty|quantity|units|menge|anzahl|cantidad|quantite)(_(sold|ordered))?|order(qty|quantity)"),
    AMOUNT(".*(amount|total|revenue|turnover|profit|freight|betrag|umsatz).*"
            + "|(.*_)?(amt|sales|cost|tax|fee|value|net|gross|shipping)"),
    COUNT(
            ".*(quantity|qty).*|(.*_)?(count|units|hours|minutes|seconds|days|weight|points|clicks|visits|seats|items)(_.*)?"
                    + "|(num|number|no)_of_.*|(n|num)_.*"),
    PRICE("(?!.*(total|extended|line)).*(price|preis|precio|prix).*"),
    RATIO(".*(percent|average|unit_?cost|temperature).*"
            + "|(.*_)?(rate|ratio|pct|share|avg|mean|median|per|score|rating|stars|age|rank|level|index|temp)(_.*)?"),
    BALANCE(".*(balance|stock|on_?hand|headcount).*"),
    PERIOD(
            "(.*_)?(year|yr|quarter|month|week|day|weekday|hour|period|jahr|monat)|(fiscal|calendar)(year|quarter|month)"),
    NO_MEASURE(
            "(.*_)?(zip|postal|phone|fax|lat|latitude|lon|lng|longitude|status|type|flag|version|priority)|(is|has)_.*"),
    FREE_TEXT(".*(address|street|comment|remark|postal|phone).*"),
    LABEL(".*(name|title|label|description)"),
    CHANGE_TIME(".*(updated|modified|changed|valid_from|effective).*"),
    SIDE_DATE(".*(birth|updated|modified|due|required|expir|ship|deliver).*"),
    EVENT(
            "fact.*|(.*_)?(sales?)?(order|invoice|sale|transaction|purchase|receipt|shipment|payment|booking|ticket|header"
                    + "|event|visit|return|claim|bill)s?(_?header)?"),
    MASTER("dim.*|(.*_)?(customer|client|product|article|employee|supplier|vendor|store|shop|user|account|member|person"
            + "|people|patient|student|track|part|category|categorie|country|countrie|department)s?");

    private static final Pattern IDENTIFIER_PART =
            Pattern.compile("^(id|fk|pk)_|_?(id|key|code|number)$|_(no|nr|num|ref|fk|sk)$");

    private final Pattern pattern;

    Vocabulary(String regex) {
        pattern = Pattern.compile(regex);
    }

    boolean fits(String name) {
        return pattern.matcher(name).matches();
    }

    static boolean identifies(String column) {
        return IDENTIFIER.fits(column) && !column.matches("(num|number|no)_of_.*");
    }

    /** Whether the name says that its values add up. */
    static boolean addsUp(String column) {
        return !identifies(column) && (QUANTITY.fits(column) || AMOUNT.fits(column) || COUNT.fits(column));
    }

    static boolean measures(String column) {
        return addsUp(column)
                || (!identifies(column) && (PRICE.fits(column) || RATIO.fits(column) || BALANCE.fits(column)));
    }

    /** What a column identifies: {@code customer} for {@code customer_id}, and nothing for {@code id}. */
    static String stem(String column) {
        return identifies(column) ? IDENTIFIER_PART.matcher(column).replaceAll("") : column;
    }

    /** A spelling under which {@code dim_categories} and {@code category} are equal. */
    static String thing(String name) {
        return singular(name.replaceFirst("^(dim|tbl|fact)_?(?=.)", "")).replace("_", "");
    }

    static String singular(String name) {
        return name.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh|tus)es$|(?<=[^su])s$", "");
    }
}
