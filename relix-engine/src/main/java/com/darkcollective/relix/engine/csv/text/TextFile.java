package com.darkcollective.relix.engine.csv.text;

import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file with its encoding. No byte is ever replaced: one that does not decode is an error. */
public record TextFile(Path path, Charset charset) {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** UTF-32LE's mark starts with that of UTF-16LE, so it comes first. */
    private static final List<Charset> MARKED = Stream.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
            .map(Charset::forName)
            .toList();

    /** Bytes that Western text does not have: a UTF-8 sequence, or a whole word outside ASCII. */
    private static final Pattern NOT_WESTERN =
            Pattern.compile("[\\xC2\\xC3][\\x80-\\xBF]|\\xE2[\\x80-\\xBF]{2}|[\\x80-\\xFF]{4}");

    public static TextFile of(Path path, CsvOptions options) throws IOException {
        String start;
        try (InputStream in = Files.newInputStream(path)) {
            start = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
        }
        for (Charset charset : MARKED) {
            byte[] mark = String.valueOf(BYTE_ORDER_MARK).getBytes(charset);
            if (start.startsWith(new String(mark, StandardCharsets.ISO_8859_1))) {
                return new TextFile(path, charset);
            }
        }
        if (start.equals("PK\3\4")) {
            throw new Faults(path).of("this is a workbook or a ZIP archive, not text; save it as CSV");
        }
        Charset given = options.encoding().orElse(null);
        return new TextFile(path, given != null ? given : unmarked(path, start));
    }

    private static Charset unmarked(Path path, String start) throws IOException {
        if (start.matches("[^\\x00]\\x00[^\\x00]\\x00")) {
            return StandardCharsets.UTF_16LE;
        }
        if (start.matches("\\x00[^\\x00]\\x00[^\\x00]")) {
            return StandardCharsets.UTF_16BE;
        }
        TextFile utf8 = new TextFile(path, StandardCharsets.UTF_8);
        try (Reader reader = utf8.open()) {
            reader.transferTo(Writer.nullWriter());
            return StandardCharsets.UTF_8;
        } catch (CharacterCodingException notUtf8) {
            if (new TextFile(path, StandardCharsets.ISO_8859_1).firstLineWith(NOT_WESTERN) > 0) {
                throw utf8.undecodable();
            }
            return WINDOWS_1252;
        }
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
        return faults().at(
                        firstLineWith(Pattern.compile("\uFFFD")),
                        "the text is not " + charset.name(),
                        "encoding=NAME, such as encoding=windows-1252, encoding=windows-1251 or encoding=shift_jis");
    }

    /** The line's number, or 0. Bytes that do not decode are U+FFFD here. */
    private long firstLineWith(Pattern pattern) throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(path), charset))) {
            long number = 1;
            for (String line = reader.readLine(); line != null; line = reader.readLine(), number++) {
                if (pattern.matcher(line).find()) {
                    return number;
                }
            }
            return 0;
        }
    }
}
