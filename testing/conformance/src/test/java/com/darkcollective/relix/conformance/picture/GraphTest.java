package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.testkit.Corpus;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The graph of {@code --to dot}, as Graphviz draws it. */
class GraphTest {
    @TempDir
    Path folder;

    @Test
    void drawsQueriesAndTheirPlansInOrder() throws Exception {
        assertThat(textsFromLeftToRight(example("orders.relix"), example("not-in.sql")))
                .contains("LJOIN Customers.id = Orders.customer", "⋈ Customers.id = Orders.customer", "(added)")
                .containsSubsequence("Before", "Orders", "After", "Before", "After", "Before", "σ ¬EXISTS @1", "After");
    }

    @Test
    void keepsNamesAndLiteralsAsText() throws Exception {
        assertThat(String.join("\n", textsFromLeftToRight(AwkwardText.write(folder))))
                .contains(AwkwardText.FILE, AwkwardText.TABLE, AwkwardText.LITERAL, "\\\\N\\u0007");
    }

    @Test
    void cutsALabelThatGraphvizCouldNotRead() throws Exception {
        assertThat(textsFromLeftToRight("-e", "SELECT '" + "x".repeat(20_000) + "' AS s"))
                .anyMatch(text -> text.endsWith("x …"));
    }

    @Test
    void drawsTpcds64() throws Exception {
        assertThat(textsFromLeftToRight(
                        "--from",
                        "duckdb",
                        "--schema",
                        Corpus.require("tpcds/schema.sql").toString(),
                        Corpus.require("tpcds/queries/q64.sql").toString()))
                .containsSubsequence("Before", "WITH cross_sales", "After", "WITH cross_sales");
    }

    private List<String> textsFromLeftToRight(String... arguments) throws Exception {
        Path graph = Programs.draw(folder, "dot", arguments);
        Path svg = Programs.run(
                List.of(Programs.find("dot").toString(), "-Tsvg", graph.toString()), folder.resolve("plan.svg"));
        DocumentBuilderFactory xml = DocumentBuilderFactory.newDefaultInstance();
        xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        NodeList texts = xml.newDocumentBuilder().parse(svg.toFile()).getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(i -> (Element) texts.item(i))
                .sorted(Comparator.comparingDouble(text -> Double.parseDouble(text.getAttribute("x"))))
                .map(Element::getTextContent)
                .toList();
    }
}
