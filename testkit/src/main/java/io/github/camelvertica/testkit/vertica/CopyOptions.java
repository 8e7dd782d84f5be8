package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A parsed COPY ... FROM LOCAL STDIN. */
final class CopyOptions {
    static final int NO_ESCAPE = Integer.MIN_VALUE;

    final List<Token> table;
    final List<Token> columns = new ArrayList<>();
    final Set<Integer> hexColumns = new HashSet<>();

    /** The places of the fields that are read and not loaded. */
    final Set<Integer> fillers = new HashSet<>();

    int delimiter = '|';
    int escape = '\\';
    String terminator = "\n";
    String nullMarker = "";
    boolean nativeVarchar;
    boolean enforceLength;
    boolean abortOnError;
    boolean returnRejected;
    boolean noCommit;

    private CopyOptions(List<Token> table) {
        this.table = table;
    }

    static CopyOptions parse(Command command) {
        Cursor in = command.cursor();
        in.expect("COPY");
        CopyOptions options = new CopyOptions(in.qualifiedName());
        if (in.at("(")) {
            Cursor.split(in.next().inside()).forEach(column -> options.readColumn(new Cursor(column)));
        }
        if (!in.skip("FROM", "LOCAL", "STDIN")) {
            throw SqlError.notEmulated("a COPY that is not FROM LOCAL STDIN");
        }
        while (in.hasNext()) {
            options.readOption(in);
        }
        if (options.delimiter == options.escape
                || options.terminator.isEmpty()
                || options.terminator.indexOf(options.delimiter) >= 0
                || options.nullMarker.indexOf(options.delimiter) >= 0) {
            throw new SqlError("22023", 0, "The delimiter, escape, NULL and record terminator of a COPY must differ");
        }
        return options;
    }

    private void readColumn(Cursor in) {
        Token name = in.next();
        if (in.skip("FILLER")) {
            TypeNames.read(in);
            fillers.add(columns.size() + fillers.size());
            return;
        }
        columns.add(name);
        if (in.skip("FORMAT")) {
            String format = Lexer.valueOf(in.next());
            if (!format.equalsIgnoreCase("hex")) {
                throw SqlError.notEmulated("the COPY format " + format);
            }
            hexColumns.add(columns.size() - 1);
        }
        if (in.hasNext()) {
            throw SqlError.notEmulated("the COPY column option " + in.next().text());
        }
    }

    private void readOption(Cursor in) {
        if (in.skip("DELIMITER")) {
            delimiter = character(in);
        } else if (in.skip("ESCAPE")) {
            escape = character(in);
        } else if (in.skip("NO", "ESCAPE")) {
            escape = NO_ESCAPE;
        } else if (in.skip("RECORD", "TERMINATOR")) {
            terminator = string(in);
        } else if (in.skip("NULL")) {
            nullMarker = string(in);
        } else if (in.skip("NATIVE", "VARCHAR")) {
            nativeVarchar = true;
        } else if (in.skip("ENFORCELENGTH")) {
            enforceLength = true;
        } else if (in.skip("ABORT", "ON", "ERROR")) {
            abortOnError = true;
        } else if (in.skip("RETURNREJECTED")) {
            returnRejected = true;
        } else if (in.skip("NO", "COMMIT")) {
            noCommit = true;
        } else if (in.skip("STREAM", "NAME")) {
            string(in);
        } else if (!in.next().is("AUTO", "DIRECT", "TRICKLE", "WITH", "UNCOMPRESSED")) {
            throw SqlError.notEmulated("the COPY option " + in.peek(-1).text());
        }
    }

    private static String string(Cursor in) {
        in.skip("AS");
        return Lexer.valueOf(in.next());
    }

    private static int character(Cursor in) {
        String value = string(in);
        if (value.length() != 1 || value.charAt(0) > 127) {
            throw new SqlError("22023", 0, "The delimiter and the escape of a COPY must each be one ASCII character");
        }
        return value.charAt(0);
    }
}
