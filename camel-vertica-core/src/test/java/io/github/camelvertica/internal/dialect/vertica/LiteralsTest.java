package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Whatever is written as a literal stays one value, and comes back from the stand-in through the driver unchanged. */
class LiteralsTest {
    private static final String SEED = "5433";
    private static final String ACCOUNT = VerticaStandIn.shared().accountUrl("public") + "&use_prepared_statements=0";
    private static Step step;

    @BeforeContainer
    static void connect() {
        step = new Step(ACCOUNT);
    }

    @AfterContainer
    static void close() {
        step.close();
    }

    @Provide
    Arbitrary<String> awkwardText() {
        Arbitrary<String> marks =
                Arbitraries.of("'", "\\", "\"", "?", "--", "/*", "*/", "$$", ";", "\n", "{d '", "}", "E'", " ");
        Arbitrary<String> any = Arbitraries.integers()
                .between(1, Character.MAX_CODE_POINT)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .map(Character::toString);
        return Arbitraries.oneOf(marks, marks, any).list().ofMaxSize(70).map(parts -> String.join("", parts));
    }

    @Property(seed = SEED, tries = 300)
    void text(@ForAll("awkwardText") String text) {
        assertThat(roundTrip(text)).isEqualTo(text);
    }

    @Property(seed = SEED)
    void textIsOneTokenWithNoNulInIt(@ForAll("awkwardText") String before, @ForAll("awkwardText") String after) {
        String literal = VerticaText.quoted(before + "\0" + after);

        assertThat(SqlText.scan(literal, VerticaDialect.LEXICON).tokens()).hasSize(1);
        assertThat(literal).doesNotContain("\0");
    }

    @Property(seed = SEED)
    void aLabelAddsNothingButAComment(@ForAll("awkwardText") String label) {
        assertThat(SqlText.scan(QueryLabel.add("SELECT 1", label), VerticaDialect.LEXICON)
                        .code())
                .extracting(Token::text)
                .containsExactly("SELECT", "1");
    }

    @Property(seed = SEED, tries = 100)
    void bytes(@ForAll byte[] bytes) {
        assertThat(roundTrip(bytes)).isEqualTo(bytes);
    }

    @Property(seed = SEED, tries = 100)
    void integers(@ForAll @LongRange(min = Long.MIN_VALUE + 1) long number) {
        assertThat(roundTrip(number)).isEqualTo(number);
    }

    @Property(seed = SEED, tries = 100)
    void decimals(@ForAll BigInteger digits, @ForAll @IntRange(min = 1, max = 60) int scale) {
        BigDecimal number = new BigDecimal(digits, scale);

        assertThat((BigDecimal) roundTrip(number)).isEqualByComparingTo(number);
    }

    @Property(seed = SEED, tries = 100)
    void floats(@ForAll long bits) {
        Double number = Double.longBitsToDouble(bits);

        assertThat(roundTrip(number)).isEqualTo(number);
    }

    @Property(seed = SEED, tries = 100)
    void timestamps(@ForAll @LongRange(min = -100_000_000_000_000_000L, max = 400_000_000_000_000_000L) long micros) {
        OffsetDateTime instant = Instant.EPOCH.plus(ofMicros(micros)).atOffset(ZoneOffset.UTC);

        assertThat(roundTrip(instant)).isEqualTo(instant);
        assertThat(roundTrip(instant.toLocalDateTime())).isEqualTo(instant.toLocalDateTime());
        assertThat(roundTrip(instant.toLocalDate())).isEqualTo(instant.toLocalDate());
    }

    @Property(seed = SEED, tries = 100)
    void intervals(@ForAll @LongRange(min = -1L << 60, max = 1L << 60) long micros) {
        assertThat(roundTrip(ofMicros(micros))).isEqualTo(ofMicros(micros));
    }

    private static Duration ofMicros(long micros) {
        return Duration.of(micros, java.time.temporal.ChronoUnit.MICROS);
    }

    private static Object roundTrip(Object value) {
        BoundSql sql = new BoundSql(step.database.dialect()).text("SELECT ").value(Value.convert(SqlType.ANY, value));
        assertThat(sql.parameterCount()).isZero();
        return step.executed(sql.sql());
    }
}
