package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded texts made of what drivers and servers are known to misread in SQL. */
final class AwkwardText {

    private static final List<String> PIECES = List.of(
            "'",
            "\"",
            "\\",
            "`",
            "${",
            "}",
            "${x}",
            "%",
            "_",
            "n",
            "u0041",
            "0",
            "?",
            ":a",
            "--",
            "/*",
            "*/",
            "\n",
            "\r",
            "\t",
            " ",
            ",",
            ")",
            ";",
            "é",
            "😀",
            " escape ",
            " ESCAPE \"",
            " escape '",
            "{fn x}",
            "{d '2024-01-01'}");

    private AwkwardText() {}

    /** Each has a number {@code n} and two texts, {@code a} and {@code b}, so that one could run into the other. */
    static List<Map<String, Object>> documents(int count) {
        Random random = new Random(1);
        return IntStream.range(0, count)
                .mapToObj(n -> Map.<String, Object>of("n", n, "a", text(random), "b", text(random)))
                .toList();
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
    }
}
