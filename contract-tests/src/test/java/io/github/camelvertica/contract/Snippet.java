package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.commonmark.node.FencedCodeBlock;

/** A block of Java or YAML in the manual. Java is a whole class, or the statements of a {@code RouteBuilder}. */
record Snippet(Page page, int number, String language, String code) {
    private static final Pattern PROGRAM = Pattern.compile("(?m)^public class (\\w+)");
    private static final String ROUTE_BUILDER = """
            import io.github.camelvertica.account.Account;
            import io.github.camelvertica.camel.ErrorDocument;
            import io.github.camelvertica.document.InvalidValueException;
            import io.github.camelvertica.lookup.LookupBatchStrategy;
            import io.github.camelvertica.lookup.LookupComponent;

            public class %s extends org.apache.camel.builder.RouteBuilder {
                public void configure() throws Exception {
                    org.apache.camel.CamelContext context = getContext();
                    %s
                }
            }
            """;

    static List<Snippet> all() throws IOException {
        List<Snippet> snippets = new ArrayList<>();
        for (Page page : Page.all()) {
            page.nodes(FencedCodeBlock.class)
                    .filter(block -> List.of("java", "yaml").contains(block.getInfo()))
                    // The manual does not show its SQL resources.
                    .forEach(block -> snippets.add(new Snippet(
                            page,
                            snippets.size(),
                            block.getInfo(),
                            block.getLiteral().replaceAll("classpath:[\\w./]+", "SELECT 1"))));
        }
        return snippets;
    }

    /** All at once, because the compiler is slow to start. */
    static void compile(List<Snippet> snippets, Path folder) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Snippet snippet : snippets) {
            if (snippet.isJava()) {
                sources.add(Files.writeString(folder.resolve(snippet.className() + ".java"), snippet.source()));
            }
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter errors = new StringWriter();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString());
            boolean compiled = javac.getTask(
                            errors, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
            assertThat(compiled).as("%s", errors).isTrue();
        }
    }

    boolean isJava() {
        return language.equals("java");
    }

    boolean isProgram() {
        return PROGRAM.matcher(code).find();
    }

    String className() {
        Matcher program = PROGRAM.matcher(code);
        return program.find()
                ? program.group(1)
                : "Snippet" + number + "Of" + page.toString().replaceAll("\\W", "_");
    }

    private String source() {
        return isProgram() ? code : ROUTE_BUILDER.formatted(className(), code);
    }

    @Override
    public String toString() {
        return page + ": " + code.lines().findFirst().orElse("");
    }
}
