package io.github.camelvertica.testkit.vertica;

/** A result column or a parameter. The modifier is PostgreSQL's, and -1 if there is none. */
record Column(String label, VerticaType type, boolean array, int modifier, boolean nullable) {
    /** PostgreSQL does not know the scale of a computed number before it has the value. This leaves it room. */
    private static final int COMPUTED_NUMERIC = (75 << 16 | 15) + 4;

    static Column of(String label, int postgresType, int modifier, boolean nullable) {
        String name = Backing.typeName(postgresType);
        boolean array = name.startsWith("_");
        return new Column(label, VerticaType.of(array ? name.substring(1) : name, modifier), array, modifier, nullable);
    }

    static Column count(String label) {
        return new Column(label, VerticaType.INTEGER, false, -1, false);
    }

    int oid() {
        return array ? type.arrayOid : type.oid;
    }

    /** The most bytes that a string or binary value can have. */
    int length() {
        if (modifier >= 0) {
            return modifier;
        }
        return type == VerticaType.LONG_VARCHAR || type == VerticaType.LONG_VARBINARY
                ? TypeNames.MAX_LONG_LENGTH
                : TypeNames.MAX_LENGTH;
    }

    int precision() {
        return (verticaModifier() - 4) >> 16;
    }

    int scale() {
        return (verticaModifier() - 4) & 0xFFFF;
    }

    int verticaModifier() {
        return switch (type) {
            case NUMERIC -> modifier < 0 ? COMPUTED_NUMERIC : modifier;
            case INTERVAL -> VerticaType.DAY_TO_SECOND | 6;
            case INTERVAL_YEAR_TO_MONTH -> VerticaType.YEAR_TO_MONTH;
            default -> type.isText() || type.isBytes() ? length() + 4 : modifier;
        };
    }
}
