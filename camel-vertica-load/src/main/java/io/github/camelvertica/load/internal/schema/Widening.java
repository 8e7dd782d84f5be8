package io.github.camelvertica.load.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The wider type that a column needs for the values that it does not hold. */
public final class Widening {
    private static final Pattern SIZE = Pattern.compile("\\(\\d+(?:, ?-?\\d+)?\\)");
    private static final int LONG_DIGITS = 19;

    private final TableColumn column;
    private final ColumnConverter converter;
    private final Digits digits = new Digits();
    private boolean fitsLong = true;
    private long bytes;
    private boolean needed;

    public Widening(TableColumn column, ColumnConverter converter) {
        this.column = column;
        this.converter = converter;
    }

    public Widening measure(@Nullable Object given) {
        try {
            converter.convert(given);
        } catch (ConversionException e) {
            if (e.fault() != ConversionException.Fault.UNFIT && given != null) {
                needed = true;
                note(converter.unchecked(given).content());
            }
        }
        return this;
    }

    private void note(@Nullable Object content) {
        if (content instanceof Long || content instanceof BigDecimal) {
            digits.add((Number) content);
            fitsLong &= content instanceof Long;
        } else if (content instanceof String text) {
            // Enough also where a length counts characters.
            bytes = Math.max(bytes, text.getBytes(UTF_8).length);
        } else if (content instanceof byte[] binary) {
            bytes = Math.max(bytes, binary.length);
        }
    }

    TableColumn column() {
        return column;
    }

    /**
     * Empty if the column holds every value, or cannot be made to.
     *
     * @param now the column, which may have changed since it was measured
     */
    public Optional<String> statement(String table, TableColumn now, Tables tables) {
        return needed && !now.definition().borrowsType()
                ? type(now, tables).flatMap(type -> tables.widen(table, now, type))
                : Optional.empty();
    }

    private Optional<String> type(TableColumn now, Tables tables) {
        SqlType type = now.type();
        boolean isInteger = type.kind() == Kind.INTEGER;
        int whole = Math.max(digits.whole(), isInteger ? LONG_DIGITS : type.precision() - type.scale());
        int scale = Math.max(digits.scale(), type.scale());
        return switch (type.kind()) {
            case INTEGER, DECIMAL -> {
                if (whole + scale > tables.maxDigits()) {
                    yield Optional.empty();
                }
                yield isInteger
                        ? Optional.of(tables.columnType(
                                fitsLong ? SqlType.of(Kind.INTEGER, "") : Digits.roomy(whole, scale), 0))
                        : resized(now, (whole + scale) + "," + scale);
            }
            case TEXT, BINARY -> resized(now, String.valueOf(Math.max(bytes, type.precision())));
            default -> Optional.empty();
        };
    }

    /** The declaration with another size, so that the column keeps its kind of type and its collation. */
    private static Optional<String> resized(TableColumn column, String size) {
        Matcher declared = SIZE.matcher(column.definition().declaration());
        return declared.find() ? Optional.of(declared.replaceFirst("(" + size + ")")) : Optional.empty();
    }
}
