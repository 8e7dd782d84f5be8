package io.github.camelvertica.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.internal.sql.Slot.Role;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SqlScannerTest {
    private static final Lexicon POSTGRES =
            Vendors.ofScheme("postgresql").orElseThrow().dialect().lexicon();
    private static final Lexicon SPARK = Lexicon.of(
            Rule.BACKSLASH_ESCAPES,
            Rule.RAW_STRINGS,
            Rule.BACKTICK_NAMES,
            Rule.CONTINUED_COMMENTS,
            Rule.COMPOUND_BLOCKS);

    @Provide
    Arbitrary<Lexicon> lexicons() {
        return Arbitraries.of(Vendors.all()).map(vendor -> vendor.dialect().lexicon());
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "$a", "$['b']", ":#c", "'", "\"", "`", "\\", ";", "?", "--", "/*", "*/", "$$", "$t$", "::",
                        "\n", " ", "E", "é", "(", ")", "IN", "${x}", "BEGIN ", "[", "0", ".")
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 2_000)
    void anyTextIsKeptWholeOrRefusedAsUnclosed(@ForAll("awkward") String text, @ForAll("lexicons") Lexicon lexicon) {
        SqlText scanned;
        try {
            scanned = SqlText.scan(text, lexicon);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("not closed");
            return;
        }
        assertThat(scanned).hasToString(text);
        assertThat(scanned.tokens())
                .allMatch(token -> token.type() != Token.Type.PLACEHOLDER || Placeholder.parse(token.text()) != null);
    }

    @Property(seed = "2", tries = 2_000)
    void textInStringsNamesAndCommentsIsNeverTouched(
            @ForAll("awkward") String text, @ForAll("lexicons") Lexicon lexicon) {
        String escaped = text.replace("\\", "\\\\").replace("'", "\\'");
        List<String> wrapped = new ArrayList<>(List.of(
                "'" + (lexicon.has(Rule.BACKSLASH_ESCAPES) ? escaped : text.replace("'", "''")) + "'",
                lexicon.quote(text),
                "/* " + text.replace("*", "") + " */",
                "-- " + text.replace("\n", "") + " \n"));
        if (lexicon.has(Rule.ESCAPE_STRINGS)) {
            wrapped.add("E'" + escaped + "'");
        }
        if (lexicon.has(Rule.DOLLAR_QUOTES)) {
            wrapped.add("$body$" + text + "$body$");
        }
        for (String inert : wrapped) {
            SqlText sql = SqlText.scan("SELECT $x, " + inert + " FROM t WHERE y IN (:#y, " + inert + " 1)", lexicon);

            assertThat(sql.statements()).hasSize(1);
            assertThat(new SqlTemplate(sql).with(slot -> "<" + slot + ">"))
                    .isEqualTo("SELECT <0>, " + inert + " FROM t WHERE y IN (<1>, " + inert + " 1)");
        }
    }

    @Property(seed = "3", tries = 1_000)
    void noValueChangesAStatementsStructure(@ForAll("awkward") String value) {
        for (Vendor vendor : Vendors.all()) {
            Dialect dialect = vendor.dialect();
            SqlTemplate template =
                    new SqlTemplate(SqlText.scan("SELECT $v FROM t WHERE a IN ($list) AND b = 1", dialect.lexicon()));
            TypedSql typed = new TypedSql(
                    template, List.of(SqlType.ANY, dialect.types().typeOf("varchar", 0, 0)), Value::toCompare);
            Function<String, List<Token.Type>> structure = text -> {
                Document document =
                        new Document(0, null, null, Map.of("v", "x" + text, "list", List.of("x" + text, "y" + text)));
                String sql = typed.write(typed.arguments(document, false), new BoundSql(dialect))
                        .sql();
                return SqlText.scan(sql, dialect.lexicon()).tokens().stream()
                        .map(Token::type)
                        .toList();
            };

            assertThat(structure.apply(value)).isEqualTo(structure.apply(""));
        }
    }

    @Test
    void readsEveryFormOfPlaceholder() {
        SqlText sql = SqlText.scan(
                "$city, $a.b, $items[0].sku, $['it''s'], $.größe::INT, :#kafka.KEY-1, :#['X-Id'], a$b, $1, x[1:2], $n.",
                POSTGRES);

        assertThat(new SqlTemplate(sql).slots())
                .extracting(slot -> slot.placeholder().steps())
                .containsExactly(
                        List.of("city"),
                        List.of("a", "b"),
                        List.of("items", 0, "sku"),
                        List.of("it's"),
                        List.of("größe"),
                        List.of("kafka.KEY"),
                        List.of("X-Id"),
                        List.of("n"));
    }

    @Test
    void keepsBlocksAndBracketsTogether() {
        assertThat(split(
                        "a; CREATE RULE r AS ON INSERT TO t DO (b; c); CREATE FUNCTION f() BEGIN ATOMIC CASE x END; y; END; ; -- z",
                        POSTGRES))
                .containsExactly(
                        "a",
                        "CREATE RULE r AS ON INSERT TO t DO (b; c)",
                        "CREATE FUNCTION f() BEGIN ATOMIC CASE x END; y; END");
        assertThat(split(
                        "BEGIN IF a THEN b; END IF; CASE c WHEN 1 THEN d; END CASE; BEGIN e; END; END; SELECT t.begin, r'\\' AS begin FROM t; g -- \\\n;",
                        SPARK))
                .containsExactly(
                        "BEGIN IF a THEN b; END IF; CASE c WHEN 1 THEN d; END CASE; BEGIN e; END; END",
                        "SELECT t.begin, r'\\' AS begin FROM t",
                        "g -- \\\n;");
    }

    @Property(seed = "4", tries = 500)
    void aPathIsReadBackAsTheStepsThatItWasWrittenFrom(
            @ForAll("awkward") String first,
            @ForAll @IntRange(max = 999_999_999) int index,
            @ForAll("awkward") String last,
            @ForAll("lexicons") Lexicon lexicon) {
        String path = "$['" + first.replace("'", "''") + "'][" + index + "].é_1['" + last.replace("'", "''") + "']";

        assertThat(new SqlTemplate(SqlText.scan("x=" + path + "::INT", lexicon)).slots())
                .extracting(slot -> slot.placeholder().steps())
                .containsExactly(List.of(first, index, "é_1", last));
    }

    @Test
    void onlyAWholeItemOfTheRowHasItsColumnsType() {
        SqlText sql = SqlText.scan("INSERT INTO t (a) VALUES ($a, f($b, x IN ($c)), $d) RETURNING g($e)", POSTGRES);

        assertThat(new SqlTemplate(sql).slots())
                .extracting(Slot::role)
                .containsExactly(Role.ROW_ITEM, Role.VALUE, Role.LIST_ITEM, Role.ROW_ITEM, Role.VALUE);
    }

    @Test
    void aListWithTheWrongBracketIsLeftForTheDatabaseToRefuse() {
        assertThat(new SqlTemplate(SqlText.scan("a IN ($a]", POSTGRES)).with(slot -> "?"))
                .isEqualTo("a IN (?]");
    }

    @Test
    void aColumnNamedBeginOpensNoBlock() {
        List<String> script = List.of(
                "CREATE TABLE t (begin DATE, n INT)",
                "UPDATE t SET n = 1 WHERE begin IS NULL",
                "SELECT n AS begin ORDER BY 1",
                "again: BEGIN CREATE TABLE u (begin DATE); END again",
                "DROP TABLE t");

        assertThat(split(String.join("; ", script), SPARK)).isEqualTo(script);
    }

    @Test
    void aCaseBeforeForUpdateEndsInsideItsAtomicBlock() {
        String function =
                "CREATE FUNCTION f() BEGIN ATOMIC SELECT 1 FROM t ORDER BY CASE WHEN a THEN 1 END FOR UPDATE; END";

        assertThat(split(function + "; SELECT 2", POSTGRES)).containsExactly(function, "SELECT 2");
    }

    @Test
    void anEscapeStringKeepsItsEscapesWhereALaterLineContinuesIt() {
        String first = "SELECT E'a' -- goes on\r\n  'b\\'; $c'";

        assertThat(split(first + "; SELECT E'd', '\\'", POSTGRES)).containsExactly(first, "SELECT E'd', '\\'");
        Lexicon duckDb = Vendors.ofScheme("duckdb").orElseThrow().dialect().lexicon();
        assertThat(split("SELECT E'a'\n'b\\'; SELECT 2", duckDb)).hasSize(2);
    }

    @Test
    void namesAreFoldedAndQuoted() {
        assertThat(TableName.parse("Public.ÄUsers").sql(POSTGRES)).isEqualTo("\"public\".\"Äusers\"");
        assertThat(TableName.parse("\"a.\"\"B\".t").sql(POSTGRES)).isEqualTo("\"a.\"\"B\".\"t\"");
        assertThat(TableName.parse("Sales.\"Raw\"").sql(Lexicon.of().folding(name -> name.toUpperCase(Locale.ROOT))))
                .isEqualTo("\"SALES\".\"Raw\"");
        assertThat(TableName.parse("a`b").sql(SPARK)).isEqualTo("`a``b`");
        for (String wrong : List.of("", "a.", "\"a", "a\"b", "\"\"", "a.b.c.d")) {
            assertThatThrownBy(() -> TableName.parse(wrong)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    private static List<String> split(String script, Lexicon lexicon) {
        return SqlText.scan(script, lexicon).statements().stream()
                .map(statement -> statement.toString().strip())
                .toList();
    }
}
