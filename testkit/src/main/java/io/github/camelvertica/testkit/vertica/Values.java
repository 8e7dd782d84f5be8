package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Converts values between PostgreSQL's formats and Vertica's. */
final class Values {
    private static final long JULIAN_DAY_OF_2000 = 2_451_545;
    private static final long SECONDS_A_DAY = 86_400;
    private static final long MICROS_A_DAY = SECONDS_A_DAY * 1_000_000;
    private static final Pattern ARRAY_ELEMENT =
            Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|[^{},]+", Pattern.DOTALL);
    private static final Pattern OCTAL_ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|\\\\)");

    private Values() {}

    /** Whether the binary form of the column is made from PostgreSQL's binary form, and not from its text. */
    static boolean needsBinary(Column column) {
        return !column.array() && !column.type().isText() && column.type() != VerticaType.NUMERIC;
    }

    static byte[] toClient(Column column, byte[] value, boolean binary) {
        if (column.array()) {
            return json(column.type(), new String(value, UTF_8)).getBytes(UTF_8);
        }
        if (column.type() == VerticaType.CHAR && value.length < column.modifier()) {
            byte[] padded = Arrays.copyOf(value, column.modifier());
            Arrays.fill(padded, value.length, padded.length, (byte) ' ');
            return padded;
        }
        return binary ? binary(column, value) : value;
    }

    private static byte[] binary(Column column, byte[] value) {
        ByteBuffer in = ByteBuffer.wrap(value);
        return switch (column.type()) {
            case INTEGER -> value.length == Long.BYTES ? value : int64(new BigInteger(value).longValue());
            case FLOAT -> value.length == Double.BYTES ? value : int64(Double.doubleToLongBits(in.getFloat()));
            case NUMERIC -> numeric(column, new String(value, UTF_8));
            case DATE -> int64(in.getInt() + JULIAN_DAY_OF_2000);
            // The lowest value is PostgreSQL's -infinity and Vertica's NULL.
            case TIMESTAMP, TIMESTAMPTZ -> int64(Math.max(in.getLong(), Long.MIN_VALUE + 1));
            case TIMETZ -> timeWithZone(in.getLong(), in.getInt());
            case INTERVAL -> int64(in.getLong() + (in.getInt() + 30L * in.getInt()) * MICROS_A_DAY);
            case INTERVAL_YEAR_TO_MONTH -> int64(in.getInt(Long.BYTES + Integer.BYTES));
            default -> value;
        };
    }

    private static byte[] timeWithZone(long localMicros, int secondsWest) {
        long utcMicros = Math.floorMod(localMicros + secondsWest * 1_000_000L, MICROS_A_DAY);
        return int64(utcMicros << 24 | (SECONDS_A_DAY + secondsWest));
    }

    /** The unscaled value in two's complement, in as many 64-bit words as the precision calls for. */
    private static byte[] numeric(Column column, String text) {
        byte[] words = new byte[(column.precision() / 19 + 1) * Long.BYTES];
        if (!Character.isDigit(text.charAt(text.length() - 1))) {
            throw new SqlError("22003", 0, "A NUMERIC cannot be " + text);
        }
        byte[] digits = new BigDecimal(text)
                .setScale(column.scale(), RoundingMode.HALF_UP)
                .unscaledValue()
                .toByteArray();
        if (digits.length > words.length) {
            throw SqlError.notEmulated("a computed NUMERIC this large; cast it");
        }
        Arrays.fill(words, (byte) (digits[0] < 0 ? -1 : 0));
        System.arraycopy(digits, 0, words, words.length - digits.length, digits.length);
        return words;
    }

    static byte[] int64(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }

    private static String json(VerticaType type, String array) {
        return ARRAY_ELEMENT
                .matcher(array)
                .results()
                .map(element -> {
                    if (element.group().equals("NULL")) {
                        return "null";
                    }
                    return switch (type) {
                        case INTEGER, FLOAT, NUMERIC -> element.group();
                        case BOOLEAN -> String.valueOf(element.group().equals("t"));
                        default ->
                            jsonString(
                                    element.group(1) == null
                                            ? element.group()
                                            : element.group(1).replaceAll("(?s)\\\\(.)", "$1"));
                    };
                })
                .collect(Collectors.joining(",", "[", "]"));
    }

    static String jsonString(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c < ' ') {
                json.append("\\u%04x".formatted(c));
            } else {
                json.append(c == '"' || c == '\\' ? "\\" : "").append((char) c);
            }
        });
        return json.append('"').toString();
    }

    /** The driver sends a binary value as its bytes, with an octal escape for the backslash. */
    static byte[] unescapeBytes(byte[] value) {
        return OCTAL_ESCAPE
                .matcher(new String(value, ISO_8859_1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                                ? "\\"
                                : Character.toString(Integer.parseInt(escape.group(1), 8))))
                .getBytes(ISO_8859_1);
    }

    /** The text that PostgreSQL reads as this value, which is raw bytes for a binary type and otherwise text. */
    static byte[] toPostgres(Column column, byte[] value) {
        if (column.array()) {
            return new String(value, UTF_8)
                    .replaceFirst("(?s)^\\s*\\[(.*)]\\s*$", "{$1}")
                    .getBytes(UTF_8);
        }
        return column.type().isBytes() ? ("\\x" + HexFormat.of().formatHex(value)).getBytes(UTF_8) : value;
    }
}
