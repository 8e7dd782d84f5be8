package io.github.camelvertica.contract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A Markdown file of the project. */
record Page(Path file, String text) {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    /** The path is absolute, or from the project's root. */
    static Page at(String path) {
        Path file = ROOT.resolve(path);
        try {
            return new Page(file, Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        Files.walkFileTree(ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.endsWith("target") || folder.endsWith(".git")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.toString().endsWith(".md")) {
                    pages.add(at(file.toString()));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        pages.sort(Comparator.comparing(Page::file));
        return pages;
    }

    <T extends Node> Stream<T> nodes(Class<T> type) {
        return descendants(Parser.builder().build().parse(text))
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** What a link may put after its {@code #}. */
    List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        return nodes(Heading.class).map(Page::words).map(ids::generateId).toList();
    }

    /** The first block of this language between the heading and the next one. */
    String block(String heading, String language) {
        return nodes(Node.class)
                .dropWhile(node -> !(node instanceof Heading && words(node).equals(heading)))
                .skip(1)
                .takeWhile(node -> !(node instanceof Heading))
                .flatMap(node ->
                        node instanceof FencedCodeBlock block && block.getInfo().equals(language)
                                ? Stream.of(block.getLiteral())
                                : Stream.empty())
                .findFirst()
                .orElseThrow();
    }

    private static String words(Node heading) {
        return descendants(heading).map(Page::literal).collect(Collectors.joining());
    }

    private static String literal(Node node) {
        return node instanceof Text words ? words.getLiteral() : node instanceof Code code ? code.getLiteral() : "";
    }

    private static Stream<Node> descendants(Node parent) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
