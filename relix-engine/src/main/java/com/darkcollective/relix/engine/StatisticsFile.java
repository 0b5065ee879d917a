package com.darkcollective.relix.engine;

import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.engine.statistics.StatisticsParser;
import com.darkcollective.relix.engine.statistics.StatisticsPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Statistics as JSON: what {@code relix statistics} prints, and {@code --statistics} reads. */
public final class StatisticsFile {
    private StatisticsFile() {}

    /**
     * Reads a file in UTF-8.
     *
     * @throws RelixException with the place of the first fault
     */
    public static Statistics read(Path file) throws IOException {
        return parse(new SourceText(file.toString(), Files.readString(file)));
    }

    /**
     * Reads a text.
     *
     * @throws RelixException with the place of the first fault
     */
    public static Statistics parse(SourceText json) {
        return StatisticsParser.parse(json);
    }

    /** The text that {@link #parse} reads as these statistics, with a line for each column. */
    public static String format(Statistics statistics) {
        return StatisticsPrinter.print(statistics);
    }
}
