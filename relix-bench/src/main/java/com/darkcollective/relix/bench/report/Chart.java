package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.bench.workload.DefaultPipeline;
import com.darkcollective.relix.bench.workload.Shape;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Draws a panel of time against size for each shape, and one of the ratios on the corpora. The SVG has no background,
 * and its colours are middle tones, so it reads on light and dark pages. All its text is the benchmark's own.
 */
public final class Chart {
    private static final int PANEL_WIDTH = 300, PANEL_HEIGHT = 240, PANELS_ACROSS = 3, LEGEND_HEIGHT = 36;
    private static final int LEFT = 58, RIGHT = 274, TOP = 32, BOTTOM = 192;

    /** The time axis, in powers of ten of a nanosecond. */
    private static final int SHORTEST = 3, LONGEST = 11;

    private static final String INK = "#768390";
    private static final List<String> TIME_TICKS = List.of("1 µs", "100 µs", "10 ms", "1 s", "100 s");

    private final StringBuilder svg = new StringBuilder();
    private int panels;

    private Chart() {}

    public static String draw(List<Results> all) {
        Chart chart = new Chart();
        chart.legend(all);
        List<Results> corpora =
                all.stream().filter(each -> !barred(each).isEmpty()).toList();
        if (!corpora.isEmpty()) {
            chart.panel("How many times faster relix is", () -> chart.ratios(corpora));
        }
        all.stream()
                .filter(each -> each.workload() instanceof Shape)
                .forEach(each -> chart.panel(each.workload().label(), () -> chart.times(each)));
        int height = LEGEND_HEIGHT + PANEL_HEIGHT * Math.floorDiv(chart.panels + PANELS_ACROSS - 1, PANELS_ACROSS);
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img" \
                font-family="sans-serif" font-size="12" fill="%3$s">
                <title>The time that relix and its peers take to optimize</title>
                %4$s</svg>
                """, PANEL_WIDTH * PANELS_ACROSS, height, INK, chart.svg);
    }

    private void legend(List<Results> all) {
        int x = 12;
        for (Side side : all.stream()
                .flatMap(each -> each.sides().keySet().stream())
                .distinct()
                .sorted()
                .toList()) {
            add("<rect x='%d' y='10' width='12' height='12' rx='2' fill='%s'/>", x, colour(side));
            text(x + 18, 20, "start", name(side));
            x += 90;
        }
        text(
                PANEL_WIDTH * PANELS_ACROSS - 26,
                20,
                "end",
                "△ passed this time limit  ·  × stack overflow or other failure");
    }

    private void panel(String title, Runnable content) {
        add(
                "<g transform='translate(%d %d)'>",
                panels % PANELS_ACROSS * PANEL_WIDTH, LEGEND_HEIGHT + panels / PANELS_ACROSS * PANEL_HEIGHT);
        add("<text x='12' y='16' font-size='13' font-weight='bold'>%s</text>", title);
        content.run();
        add("</g>");
        panels++;
    }

    /** A corpus has a bar for Calcite on like work, and under it one for Catalyst against the default pipeline. */
    private static List<Side> barred(Results results) {
        if (results.workload() instanceof DefaultPipeline) {
            return results.peers().stream()
                    .filter(peer -> peer == Side.CATALYST)
                    .toList();
        }
        return results.workload() instanceof Corpus ? results.peers() : List.of();
    }

    private void ratios(List<Results> corpora) {
        double largest = corpora.stream()
                .flatMap(each -> barred(each).stream().flatMap(peer -> each.mean(peer).stream()))
                .mapToDouble(mean -> mean.timeRatio().median())
                .max()
                .orElse(1);
        int y = TOP - 12;
        for (Results results : corpora) {
            if (results.workload() instanceof Corpus) {
                y += 16;
                text(LEFT - 6, y + 13, "end", results.workload().label());
            }
            for (Side peer : barred(results)) {
                Comparison mean = results.mean(peer).orElse(null);
                if (mean != null) {
                    double width = (RIGHT - LEFT - 36) * mean.timeRatio().median() / largest;
                    add(
                            "<rect x='%d' y='%d' width='%.1f' height='18' rx='2' fill='%s'/>",
                            LEFT, y, width, colour(peer));
                    text(
                            LEFT + width + 5,
                            y + 13,
                            "start",
                            Units.ratio(mean.timeRatio().median()));
                }
                y += 21;
            }
        }
    }

    private void times(Results results) {
        for (int tick = 0; tick < TIME_TICKS.size(); tick++) {
            double y = y(Math.pow(10, SHORTEST + 2 * tick));
            add("<path d='M%d %.1fH%d' stroke='%s' stroke-opacity='0.3'/>", LEFT, y, RIGHT, INK);
            text(LEFT - 8, y + 4, "end", TIME_TICKS.get(tick));
        }
        for (String size : results.workload().cases()) {
            text(
                    x(size),
                    BOTTOM + 18,
                    "middle",
                    String.format(Locale.ROOT, size.equals("10") ? "N = %,d" : "%,d", Integer.parseInt(size)));
        }
        results.sides().keySet().stream().sorted().forEach(side -> curve(side, results.of(side)));
    }

    /** The curve ends at the first size that failed. Each peer's mark for that is shifted, so that none hides another. */
    private void curve(Side side, Map<String, Outcome> sizes) {
        StringJoiner points = new StringJoiner(" ");
        for (Map.Entry<String, Outcome> size : sizes.entrySet()) {
            double x = x(size.getKey());
            Outcome outcome = size.getValue();
            Cost cost = outcome.cost();
            if (cost == null) {
                boolean slow = outcome.atLeast() > 0;
                add(
                        "<path d='M%.1f %.1f%s' fill='none' stroke='%s' stroke-width='1.8'/>",
                        x + (side == Side.CATALYST ? 6 : -6),
                        slow ? y(outcome.atLeast()) : TOP + 8,
                        slow ? "m-5 0h10l-5-9z" : "m-4-4l8 8m0-8l-8 8",
                        colour(side));
                break;
            }
            double y = y(cost.nanoseconds());
            add("<circle cx='%.1f' cy='%.1f' r='3.2' fill='%s'/>", x, y, colour(side));
            points.add(String.format(Locale.ROOT, "%.1f,%.1f", x, y));
        }
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", points, colour(side));
    }

    private static double x(String size) {
        return LEFT + 8 + (RIGHT - LEFT - 16) * (Math.log10(Double.parseDouble(size)) - 1) / 3;
    }

    private static double y(double nanoseconds) {
        return BOTTOM - (BOTTOM - TOP) * (Math.log10(nanoseconds) - SHORTEST) / (LONGEST - SHORTEST);
    }

    private static String colour(Side side) {
        return switch (side) {
            case RELIX -> "#2f81f7";
            case CALCITE -> "#d9730d";
            case CATALYST -> "#1a9e77";
        };
    }

    private static String name(Side side) {
        return side.isPeer() ? side.name().charAt(0) + side.label().substring(1) : side.label();
    }

    private void text(double x, double y, String anchor, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, text);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
