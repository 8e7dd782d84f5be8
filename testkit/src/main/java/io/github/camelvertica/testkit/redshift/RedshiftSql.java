package io.github.camelvertica.testkit.redshift;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where Redshift's SQL departs from PostgreSQL's, by the Amazon Redshift Database Developer Guide. */
final class RedshiftSql {
    private static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'";
    private static final String NAME = "\"(?:[^\"]++|\"\")*+\"";
    private static final Pattern NOT_CODE =
            Pattern.compile(STRING + "|" + NAME + "|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

    private record Gap(String what, Pattern sign) {
        Gap(String what, String sign) {
            this(what, Pattern.compile(sign, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
        }
    }

    private static final String MERGE = "^\\s*+MERGE\\s++INTO\\s";
    private static final List<Gap> GAPS = List.of(
            new Gap("VALUES as a table", "(^|\\(|\\bFROM|\\bUNION|\\bALL)\\s*+VALUES\\s*+\\("),
            new Gap("arrays", "\\[\\]|\\bARRAY\\s*+\\[|\\b(ANY|ALL)\\s*+\\(\\s*+\\$"),
            new Gap("table functions", "\\b(UNNEST|GENERATE_SERIES)\\s*+\\(|\\bWITH\\s++ORDINALITY|\\bLATERAL\\b"),
            new Gap("savepoints", "\\bSAVEPOINT\\b"),
            new Gap("RETURNING or ON CONFLICT", "\\bRETURNING\\b|\\bON\\s++CONFLICT\\b"),
            new Gap("COPY from a client", "\\bFROM\\s++STDIN\\b"),
            new Gap("lock modes", "^\\s*+LOCK\\b.*\\bMODE\\b|\\bFOR\\s++(UPDATE|SHARE)\\b"),
            new Gap("DISTINCT ON, FILTER or FETCH", "\\bDISTINCT\\s++ON\\b|\\bFILTER\\s*+\\(|\\bFETCH\\s++FIRST\\b"),
            new Gap("such function", "\\b(STRING_AGG|ARRAY_AGG|FORMAT|TO_REGCLASS|NEXTVAL|ENCODE)\\s*+\\("),
            new Gap("function for an identity", "^(?!CREATE TABLE).*\\bDEFAULT_IDENTITY\\s*+\\("),
            new Gap(
                    "such type",
                    "\\b(UUID|BYTEA|JSONB?|(BIG|SMALL)?SERIAL)\\b|\\bINTERVAL\\s*+,|\\w\\s++INTERVAL\\s*+\\)\\s*+$"),
            new Gap("exact cast without a length", "(\\bAS\\s|::)\\s*+(NUMERIC|DECIMAL|TEXT|BPCHAR)\\b(?!\\s*+\\()"),
            new Gap("CHECK, indexes or triggers", "\\bCHECK\\s*+\\(|^\\s*+CREATE\\s++(UNIQUE\\s++)?(INDEX|TRIGGER)\\b"),
            new Gap("alias for the target of a MERGE", MERGE + "\\s*+\\S++\\s++(?!USING\\b)"),
            new Gap("subquery as the source of a MERGE", MERGE + ".*\\bUSING\\s*+\\("),
            new Gap("condition on a clause of a MERGE", "\\bMATCHED\\s++(AND|BY)\\b"),
            new Gap("MERGE with one clause", MERGE + "(?!.*\\bWHEN\\s++MATCHED\\b.*\\bWHEN\\s++NOT\\s++MATCHED\\b)"),
            new Gap("WITH before a MERGE", "^\\s*+WITH\\b.*\\bMERGE\\s++INTO\\b"));

    /** The types that the product may name in quotes. */
    private static final Pattern QUOTED_TYPE =
            Pattern.compile("(?i)\\bAS \"(numeric|text|bpchar|uuid|bytea|jsonb?)\"\\)");

    private static final Pattern DIFFERENT = Pattern.compile(
            STRING + "|" + NAME
                    + "|\\bformat_type\\b|\\bVARBYTE\\b(\\(\\d+\\))?|(,\\s*+)?\\bPRIMARY KEY\\b( \\([^)]*+\\))?",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private RedshiftSql() {}

    /** The first thing in the statement that Redshift lacks. */
    static Optional<String> lacking(String sql) {
        String code = NOT_CODE.matcher(QUOTED_TYPE.matcher(sql).replaceAll("AS $1)"))
                .replaceAll(found -> found.group().matches("(?s)['\"].*") ? "x" : " ");
        return GAPS.stream()
                .filter(gap -> gap.sign().matcher(code).find())
                .map(Gap::what)
                .findFirst();
    }

    /** Quoted names fold to lower case, VARBYTE is BYTEA, and a primary key is not enforced. */
    static String forPostgres(String sql) {
        return DIFFERENT
                .matcher(sql)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group().charAt(0)) {
                            case '\'' -> found.group();
                            case '"' -> found.group().toLowerCase(Locale.ROOT);
                            case 'V', 'v' -> "bytea";
                            case 'F', 'f' -> "redshift_type";
                            default -> "";
                        }));
    }
}
