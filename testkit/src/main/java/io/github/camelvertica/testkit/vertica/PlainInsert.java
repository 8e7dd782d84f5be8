package io.github.camelvertica.testkit.vertica;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** An INSERT of one row of nothing but parameters, which is the only kind that a COPY can stand for. */
record PlainInsert(List<Token> table, List<Token> columns) {
    static Optional<PlainInsert> of(Command command) {
        Cursor in = command.cursor();
        if (!in.skip("INSERT", "INTO")) {
            return Optional.empty();
        }
        List<Token> table = in.qualifiedName();
        List<Token> columns = in.at("(") ? in.next().inside() : List.of();
        boolean plain = in.skip("VALUES", "(")
                && !in.hasNext()
                && in.peek(-1).inside().stream().allMatch(token -> token.is("?", ","));
        return plain
                ? Optional.of(new PlainInsert(
                        table, columns.stream().filter(Token::isName).toList()))
                : Optional.empty();
    }

    String copy(List<Column> targets) {
        return "COPY " + table.stream().map(Token::text).collect(Collectors.joining()) + " ( "
                + targets.stream().map(column -> Names.quote(column.label())).collect(Collectors.joining(", "))
                + " ) FROM LOCAL STDIN NATIVE VARCHAR ENFORCELENGTH RETURNREJECTED AUTO NO COMMIT";
    }
}
