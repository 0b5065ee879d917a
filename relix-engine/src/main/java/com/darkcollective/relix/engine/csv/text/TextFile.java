package com.darkcollective.relix.engine.csv.text;

import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A file with its encoding. No byte is ever replaced: one that does not decode is an error. */
public record TextFile(Path path, Charset charset) {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** No text holds this, which is not a character. */
    private static final String UNDECODED = "\uFFFF";

    /** UTF-32LE's mark starts with that of UTF-16LE, so it comes first. */
    private static final List<Charset> MARKED = Stream.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
            .map(Charset::forName)
            .toList();

    /** How some files start for which no encoding would help. */
    private static final Map<String, String> NOT_TEXT = Map.of(
            "PK\3\4", "a workbook or a ZIP archive, not text; save it as CSV",
            "\320\317\21\340", "a workbook, not text; save it as CSV",
            "\37\213", "compressed; unpack it",
            "SQLite format 3\0", "a SQLite database; give it as jdbc:sqlite:PATH");

    /** In the encoding that a byte-order mark says, or else the options, or else UTF-8. */
    public static TextFile of(Path path, CsvOptions options) throws IOException {
        String start;
        try (InputStream in = Files.newInputStream(path)) {
            start = new String(in.readNBytes(16), StandardCharsets.ISO_8859_1);
        }
        for (Charset charset : MARKED) {
            byte[] mark = String.valueOf(BYTE_ORDER_MARK).getBytes(charset);
            if (start.startsWith(new String(mark, StandardCharsets.ISO_8859_1))) {
                return new TextFile(path, charset);
            }
        }
        for (Map.Entry<String, String> format : NOT_TEXT.entrySet()) {
            if (start.startsWith(format.getKey())) {
                throw new Faults(path).of("this is " + format.getValue());
            }
        }
        return new TextFile(path, options.encoding().orElse(StandardCharsets.UTF_8));
    }

    public Faults faults() {
        return new Faults(path);
    }

    /** The text after any byte-order mark. */
    public BufferedReader open() throws IOException {
        BufferedReader reader = Files.newBufferedReader(path, charset);
        try {
            reader.mark(1);
            if (reader.read() != BYTE_ORDER_MARK) {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            reader.close();
            throw e;
        }
    }

    public SourceException fault(IOException cause) {
        try {
            return cause instanceof CharacterCodingException ? undecodable() : faults().unreadable(cause);
        } catch (IOException e) {
            return faults().unreadable(e);
        }
    }

    private SourceException undecodable() throws IOException {
        return undecodable(firstUndecodableLine());
    }

    public SourceException undecodable(long line) {
        return faults().at(
                        line,
                        "the text is not " + charset.name(),
                        "encoding=NAME, such as encoding=windows-1252, encoding=windows-1250 or encoding=utf-16le");
    }

    private long firstUndecodableLine() throws IOException {
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODED);
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(path), decoder))) {
            long number = 1;
            for (String line = reader.readLine(); line != null; line = reader.readLine(), number++) {
                if (line.contains(UNDECODED)) {
                    return number;
                }
            }
            return 0;
        }
    }
}
