package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.math.BigDecimal;

/** The most digits that some numbers have before the point, and after it. */
final class Digits {
    private static final int USUAL_DIGITS = 38;
    private static final int USUAL_SCALE = 18;
    private static final int SPARE_DIGITS = 4;

    private int whole;
    private int scale;

    /** @param number a finite one */
    void add(Number number) {
        BigDecimal exact = (number instanceof BigDecimal decimal
                        ? decimal
                        : number instanceof Long integer
                                ? BigDecimal.valueOf(integer)
                                : new BigDecimal(number.toString()))
                .stripTrailingZeros();
        whole = Math.max(whole, exact.precision() - exact.scale());
        scale = Math.max(scale, exact.scale());
    }

    int whole() {
        return whole;
    }

    int scale() {
        return scale;
    }

    /** A decimal type with these digits, and with room for later loads on both sides of the point. */
    static SqlType roomy(int whole, int scale) {
        int roomyScale = Math.max(scale, Math.min(USUAL_SCALE, USUAL_DIGITS - whole - SPARE_DIGITS));
        return SqlType.sized(Kind.DECIMAL, "", Math.max(USUAL_DIGITS, whole + roomyScale), roomyScale);
    }
}
