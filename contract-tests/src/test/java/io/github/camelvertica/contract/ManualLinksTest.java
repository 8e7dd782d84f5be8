package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.api.Test;

class ManualLinksTest {
    @Test
    void everyRelativeLinkAndAnchorResolves() throws IOException {
        assertThat(Page.all())
                .contains(Page.at("README.md"), Page.at("examples/copy-table/README.md"))
                .flatMap(page -> brokenLinks(page).stream()
                        .map(link -> page + ": " + link)
                        .toList())
                .isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsFound() {
        Page page = new Page(Page.at("README.md").file(), """
                # The `first` one
                [a](#the-first-one) [b](#second) [c](docs/load.md#options) [d](docs/load.md#none) [e](docs/none.md)
                [f](examples) ![g](none.png) `[h](code.md)` [i](https://example.org/none.md)
                """);

        assertThat(brokenLinks(page)).containsExactly("#second", "docs/load.md#none", "docs/none.md", "none.png");
    }

    private static List<String> brokenLinks(Page page) {
        return Stream.concat(
                        page.nodes(Link.class).map(Link::getDestination),
                        page.nodes(Image.class).map(Image::getDestination))
                .filter(link -> !URI.create(link).isAbsolute() && !resolves(page, URI.create(link)))
                .toList();
    }

    private static boolean resolves(Page page, URI link) {
        if (link.getPath().isEmpty()) {
            return page.anchors().contains(link.getFragment());
        }
        Path file = page.file().resolveSibling(link.getPath());
        return Files.exists(file)
                && (link.getFragment() == null
                        || Page.at(file.toString()).anchors().contains(link.getFragment()));
    }
}
