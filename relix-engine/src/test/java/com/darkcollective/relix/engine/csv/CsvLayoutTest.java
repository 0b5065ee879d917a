package com.darkcollective.relix.engine.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest extends CsvFiles {
    private static final String CLEAN = "id,name,amount\n1,Zoë €,1.50\n2,,20.25\n";

    private static void assertClean(CsvTable table) {
        assertThat(table.columns().stream().map(column -> column.name().folded()))
                .containsExactly("id", "name", "amount");
        assertThat(table.columns().stream().map(TableColumn::type))
                .containsExactly(Type.BIGINT, Type.STRING, Type.decimal(4, 2));
        assertThat(table.columns().stream().map(TableColumn::nullable)).containsExactly(false, true, false);
        assertThat(rows(table))
                .containsExactly(row(1L, "Zoë €", new BigDecimal("1.50")), row(2L, null, new BigDecimal("20.25")));
    }

    static Stream<String> savedForms() {
        String european = CLEAN.replace(',', ';').replace('.', ',');
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(",", ", "),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("amount", "amount,"),
                CLEAN.replace("0\n", "0,\n").replace("5\n", "5,\n"),
                CLEAN.replace("\n", "\n\n  \n,,\n"),
                CLEAN.replace("id,name,amount", " ID ,Name\u00A0,\" AMOUNT\""),
                "\"id\",\"name\",\"amount\"\n\"1\",\"Zoë €\",\"1.50\"\n\"2\",\"\",\"20.25\"",
                european,
                CLEAN.replace("2,,", "id,name,amount\n2,,"),
                "sep=;\n" + european,
                "Sales, 2024\n" + european,
                "Sales;;\n;;\n" + european,
                "Sales\n" + CLEAN,
                "Sales,,\n" + CLEAN,
                "Sales, by name\n" + CLEAN,
                "\n\nSales\nof\nthe\nyear\n\n" + CLEAN,
                "Exported,2024-01-05,\nBy,Ann,\n,,\n" + CLEAN);
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsLikeTheCleanFile(String text) {
        assertClean(open(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void followsTheByteOrderMark(String encoding) {
        assertClean(open(("\uFEFF" + CLEAN).getBytes(Charset.forName(encoding)), "encoding=windows-1251"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-16BE"})
    void guessesAtNoEncoding(String encoding) {
        byte[] bytes = CLEAN.getBytes(Charset.forName(encoding));
        assertThatThrownBy(() -> open(bytes)).hasMessageContainingAll("line 2", "not UTF-8", "encoding=");
        assertClean(open(bytes, "encoding=" + encoding));
    }

    @Test
    void asksForTheEncodingOfUtf16ThatIsAlsoValidUtf8() {
        assertThatThrownBy(() -> open("a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageContainingAll("line 1", "encoding=");
    }

    @Test
    void namesTheLineThatDoesNotDecode() {
        byte[] bytes = ("id,city\n" + "1,x\n".repeat(30_000) + "2,Łódź\n").getBytes(Charset.forName("windows-1250"));
        assertThatThrownBy(() -> open(bytes)).hasMessageContainingAll("line 30002", "encoding=");
        assertThat(column(open(bytes, "encoding=windows-1250"), 1)).endsWith("Łódź");
    }

    @Test
    void namesAFileThatIsNotText() {
        assertThatThrownBy(() -> open(new byte[] {0x1f, (byte) 0x8b, 8, 0})).hasMessageContaining("compressed");
        assertThat(refusal("SQLite format 3\0")).contains("jdbc:sqlite:");
    }

    @Test
    void namesTheLimitOfAField() {
        assertThat(refusal("a,b\n1,x\n2," + "x".repeat(17 << 20) + "\n"))
                .contains("line 3", "field 2", "limit of 16 Mi")
                .doesNotContain("quote");
    }

    @Test
    void asksWhichOfTwoDelimiters() {
        String text = "a,b;c\nx,y;z\n";
        assertThat(refusal(text)).contains("line 1", "delimiter=comma or delimiter=semicolon");
        assertThat(rows(open(text, "delimiter=;"))).containsExactly(row("x,y", "z"));
    }

    @Test
    void takesTabsFromTheFileName() {
        Path file = write("t.TSV", "a,b\tc\nx,y\tz\n".getBytes(StandardCharsets.UTF_8));
        assertThat(rows(CsvTable.open(file, CsvOptions.detect()))).containsExactly(row("x,y", "z"));
    }

    @Test
    void readsOneColumn() {
        assertThat(column(open("note\nplain\na;b;c\n\"\"\nx|y\n"), 0)).containsExactly("plain", "a;b;c", "", "x|y");
        assertThat(refusal("amount\n1,5\n2,5\n")).contains("line 2", "delimiter=tab");
        assertThat(refusal("name\nLee, Ann\nRay, Bob\n")).contains("line 2", "delimiter=tab");
        assertThat(column(open("amount\n1,5\n2\n", "delimiter=tab"), 0))
                .containsExactly(new BigDecimal("1.5"), new BigDecimal("2.0"));
    }

    @Test
    void refusesARaggedRowUnlessTold() {
        String text = "a,b\n1,\"x\ny\"\n2\n3,z,extra\n4,w\n";
        assertThat(refusal(text)).contains("line 4", "'2' has 1 field", "ragged=pad or ragged=skip");
        assertThat(rows(open(text, "ragged=skip"))).containsExactly(row(1L, "x\ny"), row(4L, "w"));
        CsvTable padded = open(text, "ragged=pad");
        assertThat(names(padded)).containsExactly("a", "b", "column3");
        assertThat(rows(padded))
                .containsExactly(row(1L, "x\ny", null), row(2L, null, null), row(3L, "z", "extra"), row(4L, "w", null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1,2,3\n4,5,6\n",
                "a,b,c\n1,2\n3,4\n",
                "a,b,c\n1,Lee, Ann,\n2,Ray,\n3,May,x\n",
                "a,b\nx,y,z\nu,v\n"
            })
    void neverTakesARaggedRowForTheHeader(String text) {
        assertThat(refusal(text)).contains("line 2", "ragged=");
    }

    @Test
    void refusesBrokenQuotes() {
        assertThat(refusal("a,b\n1,x\n2,\"open\n3,y\n")).contains("line 3", "never closed");
        assertThat(refusal("a,b\n1,x\n2,\"say \"hi\"\"\n")).contains("line 3", "field 2");
    }

    @Test
    void keepsTextAsItIs() {
        String text = "a,b\n1,\"\"\n2,\n3, x \n4,5\" nail\n5,\"\"\"q\"\",\r\n\"\n";
        assertThat(column(open(text), 1)).containsExactly("", null, " x ", "5\" nail", "\"q\",\r\n");
        assertThat(column(open(text, "spaces=trim"), 1)).contains("x");
    }

    @Test
    void namesEveryColumnOnce() {
        assertThat(names(open(",a,A,a_2,\"Order\n Date\"\n0,1,2,3,4\n")))
                .containsExactly("column1", "a", "A_3", "a_2", "Order Date");
        assertThat(names(open("a,,c\n1,2,3\n"))).containsExactly("a", "column2", "c");
        assertThat(names(open("land,2023,2024\nFR,5,6\n"))).containsExactly("land", "2023", "2024");
    }

    @Test
    void asksWhereTheHeaderIs() {
        assertThat(refusal("1,Ann\n2,Bob\n")).contains("line 1", "header=none");
        assertThat(rows(open("1,Ann\n2,Bob\n", "header=none"))).containsExactly(row(1L, "Ann"), row(2L, "Bob"));
        assertThat(refusal("Who,,What\n" + CLEAN)).contains("header=1 or header=2");
        assertClean(open("\"Who\" and what\n" + CLEAN, "header=2"));
        assertThat(refusal(CLEAN, "header=9")).contains("line 9", "nothing on it");
    }

    @Test
    void findsATitleAboveText() {
        assertThat(names(open("Staff list\nname,city\nAnn,Paris\n"))).containsExactly("name", "city");
        assertThat(names(open("Staff list;\nname;city\nAnn;Paris\n"))).containsExactly("name", "city");
        assertThat(refusal("path\na|b|c\nd|e|f\n")).contains("header=1 or header=2", "delimiter=tab");
    }

    @Test
    void keepsATextRowThatEqualsTheHeader() {
        assertThat(column(open("word\nverb\nword\n"), 0)).containsExactly("verb", "word");
    }

    @Test
    void asksAboutARowOfUnits() {
        String text = CLEAN.replace("amount\n", "amount\n,,EUR\n");
        assertThat(refusal(text)).contains("line 2", "subheader=1");
        assertClean(open(text, "subheader=1"));
        assertThat(column(open(text, "subheader=none", "text=amount"), 2)).containsExactly("EUR", "1.50", "20.25");
    }

    @Test
    void asksAboutTotalsAndNotes() {
        String totals = CLEAN + "Total,,21.75\n";
        assertThat(refusal(totals)).contains("line 4", "footer=1");
        assertThat(refusal(CLEAN + "From the shop,,\n")).contains("line 4", "footer=1");
        assertClean(open(totals + "\nFrom the shop\n", "footer=2"));
        assertThat(column(open(totals, "footer=none", "text=id"), 0)).containsExactly("1", "2", "Total");
    }

    @Test
    void readsAHeaderAloneButNotAnEmptyFile() {
        assertThat(names(open("a;b\n"))).containsExactly("a", "b");
        assertThat(rows(open("a;b\n"))).isEmpty();
        assertThat(refusal("\n")).contains("empty");
    }

    @Test
    void reportsAFileThatIsMissingOrChanged() {
        assertThatThrownBy(() -> CsvTable.open(folder.resolve("no.csv"), CsvOptions.detect()))
                .hasMessageContainingAll("no.csv", "no such file");
        CsvTable table = open(CLEAN);
        write("t.csv", "id\n".getBytes(StandardCharsets.UTF_8));
        assertThatThrownBy(() -> rows(table))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("changed");
    }

    @Test
    void keepsControlCharactersOutOfMessages() {
        assertThat(refusal("a,b\n1,2\n\033[2J\n")).contains("u001b[2J").doesNotContain("\033");
    }

    @Test
    void explainsABadOption() {
        assertThatThrownBy(() -> CsvOptions.detect().with("dates", "us"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the CSV option dates takes dmy, mdy or ymd, not 'us'");
        assertThatThrownBy(() -> CsvOptions.detect().with("sep", ";")).hasMessageContainingAll("'sep'", "delimiter");
    }
}
